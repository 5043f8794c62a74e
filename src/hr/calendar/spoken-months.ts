// Months and years as people say them. A month is YYYY-MM.
import { addMonths, monthNumberOf, monthOf, yearOf } from "../../common/dates.js";
import { latest } from "../../common/text.js";
import { lastLine, linesIn } from "../answers.js";
import { COUNT, countNamed, mendDates, MONTH, monthNamed, THROUGH } from "./date-words.js";
import { monthsStepped, stepIn } from "./spoken-steps.js";

/** Which May "May" is: pay looks back, and holidays look ahead. */
type Leaning = -1 | 1;

const SHIFTS: Readonly<Record<string, number>> = {
  last: -1,
  previous: -1,
  this: 0,
  current: 0,
  next: 1,
  coming: 1,
};
const SHIFT = Object.keys(SHIFTS).join("|");
const MOST_MONTHS = 12;

/** `thisYear` is what "this year" means. */
export function yearSaid(line: string, thisYear: number): number | undefined {
  const figure = /(?<![\w-])(?:fy ?)?(20\d\d)\b/.exec(line)?.[1];
  if (figure) return Number(figure);
  if (/\byear before last\b/.test(line)) return thisYear - 2;
  const shift = new RegExp(`\\b(${SHIFT}) (?:(?:tax |financial |fiscal )?(?:year|yr)|fy)`).exec(
    line,
  )?.[1];
  return shift ? thisYear + (SHIFTS[shift] ?? 0) : undefined;
}

export function yearIn(text: string, today: string): number | undefined {
  return latest(text.toLowerCase(), (line) => yearSaid(line, yearOf(today)));
}

const FORMS = [
  String.raw`(?<year>\d{4})-(?<number>\d\d?)`,
  String.raw`(?<figure>\d\d?)[/-](?<figureYear>\d{4})`,
  String.raw`month (?:(?<beyond>before last|after next)|(?<bare>\d\d?))`,
  String.raw`(?<first>first) (?:one|month|pay ?\w+|slip|salary)(?= (?:of |in |for )?(?:the|this|last) year| (?:of|in) 20)`,
  String.raw`(?<ago>${COUNT}) months? ago`,
  String.raw`(?<run>last|past|previous|next|coming) (?<count>${COUNT}) (?:months|(?:pay ?|salary )?(?:slips|stubs))`,
  String.raw`(?<shift>${SHIFT}) (?:months?|mnth)`,
  String.raw`(?:(?:(?<far>${COUNT}) months|month|one) (?:just |right )?(?<side>before|after) )?(?<name>${MONTH})s?(?:,? (?:of )?(?<nameYear>\d{4})|[ -]?'(?<short>\d\d))?`,
];
const MONTHS_SAID = new RegExp(
  String.raw`\b(?:${FORMS.join("|")})\b(?<!\bmay(?= (?:i|we|be|have|not|need|want)\b))`,
  "g",
);
const RULED_OUT = new RegExp(
  String.raw`\b(?:not|instead of|rather than)(?: for| in| the)* (?:${MONTH}|(?:${SHIFT}) month)\b(?: \d{4})?`,
  "g",
);
const TO = new RegExp(`^ ?${THROUGH} ?$`);

/** The months that one line names. `yearFor` supplies a year that the line leaves out. */
export function monthsSaid(
  written: string,
  today: string,
  yearFor: (month: number) => number,
  { ranges = true } = {},
): string[] {
  const line = mendDates(written.toLowerCase()).replace(RULED_OUT, "");
  const stated = yearSaid(line, yearOf(today));
  const months: string[] = [];
  let end = 0;
  for (const match of line.matchAll(MONTHS_SAID)) {
    const said = read(match.groups ?? {}, monthOf(today), (month) => stated ?? yearFor(month));
    const [from, to] = [months.at(-1), said[0]];
    if (ranges && from && to && TO.test(line.slice(end, match.index)))
      months.splice(-1, 1, ...between(from, to, match.groups?.nameYear !== undefined));
    else months.push(...said);
    end = match.index + match[0].length;
  }
  return [...new Set(months)].slice(0, MOST_MONTHS);
}

function read(
  said: Record<string, string | undefined>,
  now: string,
  yearFor: (month: number) => number,
): string[] {
  if (said.shift) return [addMonths(now, SHIFTS[said.shift] ?? 0)];
  if (said.first) return [`${yearFor(1)}-01`];
  if (said.ago) return [addMonths(now, -countNamed(said.ago))];
  if (said.beyond) return [addMonths(now, said.beyond === "after next" ? 2 : -2)];
  if (said.count) {
    const count = Math.min(countNamed(said.count), MOST_MONTHS);
    return run(addMonths(now, SHIFTS[said.run ?? ""] === 1 ? 0 : -count), count);
  }
  const month = said.name ? monthNamed(said.name) : Number(said.number ?? said.figure ?? said.bare);
  const year = said.year ?? said.figureYear ?? said.nameYear ?? (said.short && `20${said.short}`);
  // A month that does not exist is kept, so that the tool says what is wrong with it.
  const named = `${year ?? yearFor(month)}-${String(month).padStart(2, "0")}`;
  return [
    said.side
      ? addMonths(named, countNamed(said.far ?? "a") * (said.side === "after" ? 1 : -1))
      : named,
  ];
}

function run(first: string, length: number): string[] {
  return Array.from({ length }, (_, at) => addMonths(first, at));
}

/** "November to February" runs over the new year, whichever year each was read in. */
function between(from: string, to: string, endIsExact: boolean): string[] {
  const length = ((monthNumberOf(to) - monthNumberOf(from) + 12) % 12) + 1;
  return run(endIsExact ? addMonths(to, 1 - length) : from, length);
}

export function leaningFrom(today: string, leaning: Leaning): (month: number) => number {
  return (month) =>
    yearOf(today) + (Math.sign(monthNumberOf(today) - month) === leaning ? leaning : 0);
}

/** The months in the last line that names any. */
export function monthsIn(text: string, today: string, leaning: Leaning): string[] {
  const year = yearIn(text, today);
  const yearFor = year ? (): number => year : leaningFrom(today, leaning);
  const found = linesIn(text).map((line) => monthsSaid(line, today, yearFor));
  return found.findLast((months) => months.length > 0) ?? [];
}

/** After a month in this year, "January" is next year's if it is no further off than this. */
const ACROSS_NEW_YEAR = 2;

/** The months that a follow-up asks for, after those `shown`. Undefined if it names none. */
export function monthsNext(
  text: string,
  shown: readonly string[],
  today: string,
  leaning: Leaning,
  options?: { ranges: boolean },
): string[] | undefined {
  const line = lastLine(text);
  const [first, last] = [shown.toSorted()[0], shown.toSorted().at(-1)];
  const usual = leaningFrom(today, leaning);
  if (!first || !last) {
    const named = monthsSaid(line, today, usual, options);
    return named.length > 0 ? named : undefined;
  }
  // Someone who has gone to another year stays in it.
  const away = yearOf(last) !== usual(monthNumberOf(last));
  const nearby = (month: number): number => {
    const gap = month - monthNumberOf(last);
    return yearOf(last) - (Math.abs(gap) >= 12 - ACROSS_NEW_YEAR ? Math.sign(gap) : 0);
  };
  // There is no pay for the months to come, so there "next month" can only be a step.
  const relative = leaning < 0 ? line.replace(/\bnext month/, "following month") : line;
  const step = stepIn([...linesIn(text).slice(0, -1), relative].join("\n"), leaning);
  const rest = step ? relative.replace(/\b(?:previous|the next) (?:month|year)\b/, "") : line;
  const named = monthsSaid(rest, today, away ? nearby : usual, options);
  if (named.length > 0) return named;
  const count = step && monthsStepped(step);
  if (count && step.unit === "year") return shown.map((month) => addMonths(month, count));
  if (count) return [addMonths(count < 0 ? first : last, count)];
  const year = yearSaid(line, yearOf(today));
  return year ? shown.map((month) => `${year}${month.slice(4)}`) : undefined;
}
