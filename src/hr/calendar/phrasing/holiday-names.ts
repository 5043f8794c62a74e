import { addDays } from "../../../common/dates.js";
import { isTypoOf, words } from "../../../search/terms.js";
import { bestNamed } from "../../answers.js";
import type { Holiday } from "../holidays.js";

/** Words of holidays' names that name none by themselves. */
const WEAK = new Set(
  `day days holiday holidays bank public national company office festival observed substitute lieu in
  of the and st s year new good early late first last next second half eve off after before may
  monday tuesday wednesday thursday friday saturday sunday`.split(/\s+/),
);
const SPELLINGS: Readonly<Record<string, string>> = {
  xmas: "christmas",
  deepavali: "diwali",
  deepawali: "diwali",
  dasara: "dussehra",
  dussera: "dussehra",
  labour: "labor",
  mlk: "luther",
  years: "year",
};
const PAIRS = /\b(?:new year|good friday|early may|may (?:day|bank))/;
/** A festival's days in lieu follow within this many days. */
const SAME_FESTIVAL = 7;

const spelt = (text: string): string[] =>
  words(text).map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word]! : word));

/** The first time that each holiday named in a line falls, with the days that go with it. */
export function holidaysNamed(line: string, holidays: readonly Holiday[]): Holiday[] {
  const said = spelt(line);
  const pair = PAIRS.exec(said.join(" "))?.[0];
  const fits = ({ name }: Holiday): string[] => {
    const own = spelt(name);
    const met = own.filter((word) =>
      said.some((one) => one === word || (word.length > 5 && isTypoOf(one, word))),
    );
    const strong = met.filter((word) => !WEAK.has(word));
    if (pair && own.join(" ").includes(pair)) strong.push(pair);
    return strong.length > 0 && met.includes("eve") ? [...strong, "eve"] : strong;
  };
  const named = bestNamed(holidays, fits);
  return named.filter((one) => {
    const first = named.find((other) => fits(other).join() === fits(one).join()) ?? one;
    return one.date <= addDays(first.date, SAME_FESTIVAL);
  });
}
