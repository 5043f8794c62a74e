import { BadFile, quoted } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import { datesIn, monthsIn, parseDate, yearOf as yearIn } from "../../../import/values/dates.js";
import { dateOf, type DateRange, yearOf } from "../dates.js";
import { coverageOf, joined, rangeAround } from "../holidays.js";
import type { Holiday } from "./holiday.js";

export interface Coverage {
  /** What the list speaks for, and so where `--replace` may remove days. */
  list: DateRange[];
  /** What the calendar covers once the list is added to it. */
  calendar: DateRange[];
}

/** `holidays` are one calendar's, and `before` is what it covers so far. */
export function coverageAfter(
  job: Job,
  holidays: readonly Holiday[],
  before: readonly DateRange[],
): Coverage {
  const dates = holidays.flatMap(({ first, last }) => [first, last]);
  const given = periodGiven(job);
  if (given && !dates.some((date) => rangeAround([given], date)))
    throw new BadFile(`${holidays[0]?.calendar} has no holiday within --period.`);
  const list = given ? [given] : withoutBareRules(job, holidays, coverageOf(dates));
  // One more day for a year that ends in March does not make the rest of that year known.
  const isAddition =
    !given && !job.options.replace && dates.every((date) => rangeAround(before, date));
  return { list, calendar: joined(isAddition ? before : [...before, ...list]) };
}

/** A rule gives Christmas for ever, but Easter is listed year by year, and stops. */
function withoutBareRules(job: Job, holidays: readonly Holiday[], all: DateRange[]): DateRange[] {
  const listed = holidays.filter(({ repeats }) => !repeats).map(({ last }) => last);
  const lastYear = yearOf(listed.toSorted().at(-1) ?? "");
  if (listed.length === holidays.length || lastYear < job.now.getUTCFullYear()) return all;
  const end = coverageOf(listed).at(-1)!.end;
  return all
    .filter(({ start }) => start <= end)
    .map((range) => (range.end > end ? { ...range, end } : range));
}

/** "2027", "2027-04 to 2028-03", or two dates. */
function periodGiven({ options }: Job): DateRange | undefined {
  const text = options.period?.trim();
  if (!text) return undefined;
  const days = datesIn(text).flatMap((date) => parseDate(date, options.dateOrder ?? "dmy") ?? []);
  const years = text.split(/ ?(?:[-–]|to) ?/).map(yearIn);
  const [first, last = first] = years.every((year) => year !== undefined)
    ? years.map((year) => ({ start: dateOf(year, 1, 1), end: dateOf(year, 12, 31) }))
    : [...days.map((day) => ({ start: day, end: day })), ...monthsIn(text)];
  if (first && last && first.start < last.end && (last !== first || years.length === 1))
    return { start: first.start, end: last.end };
  throw new BadFile(
    `--period takes the dates that the list covers, such as 2027 or "2027-04 to 2028-03", not ${quoted(text)}.`,
  );
}
