// "11/3" is asked about, and the answer often gives only half a date: "November", or "the 3rd".
import { MONTHS } from "../../common/dates.js";
import { isAmbiguous } from "./date-forms.js";
import { mentionsIn } from "./date-mentions.js";
import { DAY, mendDates, MONTH, monthNamed, NOT_A_QUANTITY, plainText } from "./date-words.js";
import { MONDAY_TO_FRIDAY } from "./work-week.js";

const NUMERIC = new RegExp(
  String.raw`(?<![\d/.-])(?:(\d\d?)([-.])(\d\d?)\2(\d{4}|\d\d)\b|(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?\b(?! (?:of )?a day)${NOT_A_QUANTITY})|(?<=/\d\d?-)(\d\d?)/(\d\d?)\b`,
  "g",
);
const A_MONTH_ALONE = new RegExp(String.raw`\b${MONTH}\b(?! (?:i|we|be)\b)`);
const A_NUMBER_ALONE = /(?<=^(?:(?:on|the) )*\d\d?)(?=[.!]?$)/;
const SHORT_ANSWER = String.raw`(?:(?:i meant?|on|in|the) ){0,3}(?:${DAY}(?: (?:of )?${MONTH})?|${MONTH}(?: (?:the )?${DAY})?)(?:,? please)?[.!]?`;
const LAST_ANSWER = new RegExp(` (${SHORT_ANSWER})$`, "i");

/** The two figures of a date as they were written, and its year if it has one. */
interface Figures {
  text: string;
  pair: [number, number];
  year: string | undefined;
}

function figuresOf([text = "", ...groups]: readonly (string | undefined)[]): Figures {
  const [one, other, year] = groups.filter((group) => group && /\d/.test(group));
  return { text, pair: [Number(one), Number(other)], year };
}

function ambiguousIn(line: string): Figures | undefined {
  return [...line.matchAll(NUMERIC)].map(figuresOf).find(({ pair }) => isAmbiguous(...pair));
}

/** The line with the month's name in each ambiguous date. `monthAt` is its place in the pair. */
function withMonthNames(line: string, monthAt: number): string {
  return line.replace(NUMERIC, (...match: string[]) => {
    const { text, pair, year } = figuresOf(match.slice(0, -2));
    if (!isAmbiguous(...pair)) return text;
    return [pair[1 - monthAt], MONTHS[pair[monthAt]! - 1], year].filter(Boolean).join(" ");
  });
}

/** The lines that a line with an ambiguous date and an answer to it come to. */
function answered(asked: string, answer: string, today: string): [string, ...string[]] {
  const { pair } = ambiguousIn(asked)!;
  const said = mendDates(plainText(answer)).replace(A_NUMBER_ALONE, "th");
  const { mentions } = mentionsIn(said, today, MONDAY_TO_FRIDAY);
  const [first, second] = mentions;
  const named = A_MONTH_ALONE.exec(said)?.[0];
  const isBareDay = first && !named && mentions.every(({ given }) => given === "day");
  const part = isBareDay ? first.text : !first && named;
  if (!part) return [asked, answer];

  const monthAt = isBareDay
    ? pair.toReversed().indexOf(Number(/\d+/.exec(part)))
    : pair.indexOf(monthNamed(part));
  // An answer that fits neither reading is left out, so that the question is asked again.
  if (monthAt < 0) return [asked];
  const rest = second ? `in ${MONTHS[pair[monthAt]! - 1]}, ${said}` : said.replace(part, "");
  return [withMonthNames(asked, monthAt), ...(/\w/.test(rest) ? [rest] : [])];
}

/** A message and its answers, a line each, with an ambiguous date spelt as an answer settles it. */
export function settledLines(lines: readonly string[], today: string): string[] {
  const isDated = (line: string): boolean =>
    mentionsIn(line, today, MONDAY_TO_FRIDAY).mentions.length > 0;
  return lines.reduce<string[]>((settled, line) => {
    const at = settled.findLastIndex((earlier) => ambiguousIn(earlier));
    if (at < 0 || settled.slice(at + 1).some(isDated)) return [...settled, line];
    const [asked, ...rest] = answered(settled[at]!, line, today);
    return [...settled.with(at, asked), ...rest];
  }, []);
}

/** The same for an edit, whose answers are added to its own line. */
export function settledEdit(line: string, today: string): string {
  const lines = [line];
  for (let last; (last = LAST_ANSWER.exec(lines[0]!));) {
    const asked = lines[0]!.slice(0, last.index);
    // In "11/3 to the 5th", the last words are no answer.
    if (!ambiguousIn(asked) || /(?:\b(?:to|and|till?|until|through)|[,&-])$/i.test(asked)) break;
    lines.splice(0, 1, asked, last[1]!);
  }
  return settledLines(lines, today).join(" ");
}
