// Whether a question is about somewhere other than where the caller works.
import { countryCode, countryOfCity } from "../../import/codes.js";
import { isStopWord } from "../../search/terms.js";
import { MONTH, WEEKDAY } from "../calendar/date-words.js";
import type { Deps } from "../capability.js";
import { nameKey } from "./employee.js";
import { askingClauses } from "./others.js";
import { calendarsInUse } from "./store.js";

export interface Place {
  /** As the caller wrote it. */
  name: string;
  isAbroad: boolean;
}

const LONGEST_NAME = 3;
const BEFORE = /\b(?:in|for|at|about|and|does|do)(?: the| our)?$/i;
const AFTER =
  /^(?:s\b|(?:\w+ )?(?:office|team|staff|employee|colleague|branch|site|holiday|calendar|handbook|polic|rule|leave|period|pay|open|closed|off\b|working))/i;
/** Calendars and countries have these names, but a question seldom means them so. */
const NO_PLACE = new RegExp(
  `^(?:${MONTH}|${WEEKDAY}|company|default|standard|office|holidays?|public|national|georgia)$`,
  "i",
);

/** The first place that is another office of the company's, or is in another country. */
export async function placeElsewhere(
  { database, people, config }: Deps,
  text: string,
  userId: string,
): Promise<Place | undefined> {
  const names = askingClauses(text).flatMap(possiblePlaces);
  if (names.length === 0) return undefined;
  const [me, calendars] = await Promise.all([people.byId(userId), calendarsInUse(database)]);
  const own = ` ${nameKey(me?.calendar ?? config.settings.company.calendar ?? "")} `;
  for (const name of names.filter((one) => !own.includes(` ${nameKey(one)} `))) {
    const offices = calendars.filter(({ calendar }) => isCalled(calendar, name));
    if (offices.some(({ calendar }) => calendar === me?.calendar)) continue;
    const countries = [countryNamed(name), ...offices.map(({ country }) => country)].filter(
      Boolean,
    );
    const isAbroad = Boolean(me?.country && countries[0] && !countries.includes(me.country));
    if (isAbroad || offices.length > 0) return { name, isAbroad };
  }
  return undefined;
}

/** "NY" is the New York calendar. */
function isCalled(calendar: string, name: string): boolean {
  const initials = calendar.match(/\b\p{Lu}/gu)?.join("") ?? "";
  return nameKey(calendar) === nameKey(name) || (initials.length > 1 && initials === name);
}

/** The runs of words that stand where a place would, as in "in X" and "the X office". */
function possiblePlaces(clause: string): string[] {
  const words = clause.match(/[\p{L}\d]+/gu) ?? [];
  return words.flatMap((first, at) => {
    const before = words.slice(Math.max(0, at - 2), at).join(" ");
    const isPronoun = /^us$/i.test(first) && first !== "US" && !/\bthe$/i.test(before);
    const isCommon = !/^us$/i.test(first) && isStopWord(first.toLowerCase());
    // New Mexico is not in Mexico.
    if (isPronoun || (isCommon && !/^new$/i.test(first)) || /\bnew$/i.test(before)) return [];
    return Array.from({ length: LONGEST_NAME }, (_, less) => at + LONGEST_NAME - less)
      .filter((end) => BEFORE.test(before) || AFTER.test(words.slice(end, end + 2).join(" ")))
      .map((end) => words.slice(at, end).join(" "))
      .filter((name) => !NO_PLACE.test(name));
  });
}

function countryNamed(name: string): string | undefined {
  // Other short codes are also words, such as "IT", "PF" and "can".
  if (name.length <= 3 && !/^(?:uk|usa?|uae)$/i.test(name)) return undefined;
  if (/\b(?:the|and)\b/i.test(name)) return undefined;
  return countryCode(name) ?? countryOfCity(name);
}
