import {
  addDays,
  dateOf,
  type DateRange,
  monthNumberOf,
  wordRange,
  yearOf,
} from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { type Half, HALVES } from "./work-week.js";

export interface Holiday {
  date: string;
  name: string;
  /** The half that is off, if the other is worked. */
  half?: Half | undefined;
}

/** A calendar's name matches in any letter case. */
export interface Holidays {
  /** In date order. */
  within(calendar: string, range: DateRange): Promise<Holiday[]>;
  /** The dates for which the calendar has every holiday. */
  covered(calendar: string): Promise<DateRange[]>;
}

export function halvesOff(holiday: Holiday | undefined): readonly Half[] {
  if (!holiday) return [];
  return holiday.half ? [holiday.half] : HALVES;
}

/** The holidays in `range`. Dates that no list covers are unknown, not free of holidays. */
export async function knownHolidays(
  holidays: Holidays,
  calendar: string,
  range: DateRange,
): Promise<Holiday[]> {
  const [gap] = await unknownDates(holidays, calendar, range);
  if (gap) throw notLoaded(calendar, gap);
  return holidays.within(calendar, range);
}

export async function unknownDates(
  holidays: Holidays,
  calendar: string,
  range: DateRange,
): Promise<DateRange[]> {
  return gapsIn(await holidays.covered(calendar), range);
}

export function notLoaded(calendar: string, gap: DateRange): ToolError {
  return new ToolError(
    "not_found",
    `The holidays of the ${calendar} calendar have not been loaded for ${wordPeriod(gap)}, so its days off then are unknown.`,
    `Do not guess. Offer a ticket: HR can load ${yearOf(gap.end)} with "hrdesk import holidays".`,
  );
}

/** "2027" or "2027 to 2029" for whole years, and the dates otherwise. */
export function wordPeriod(range: DateRange): string {
  const isWholeYears = range.start.endsWith("-01-01") && range.end.endsWith("-12-31");
  if (!isWholeYears) return wordRange(range);
  return [...new Set([yearOf(range.start), yearOf(range.end)])].join(" to ");
}

// A list says which days are off, but not where it stops. Past its end, a day that is not on it is
// unknown, and not a working day.

/** Lists often run a few days over New Year, and say nothing more of the year that they touch. */
const [LAST_DAYS_FROM, FIRST_DAYS_TO] = ["12-27", "01-07"];

/** The dates that a list with these holidays speaks for. A year without any is left out. */
export function coverageOf(holidays: readonly string[]): DateRange[] {
  const runs: string[][] = [];
  for (const date of holidays.toSorted()) {
    const run = runs.at(-1);
    if (run && yearOf(date) - yearOf(run.at(-1)!) <= 1) run.push(date);
    else runs.push([date]);
  }
  return joined(runs.map(spanOf));
}

function spanOf(dates: readonly string[]): DateRange {
  const [first, last] = [dates[0]!, dates.at(-1)!];
  if (yearOf(first) === yearOf(last)) return months(yearOf(first), 1, 12);
  const earlier = dates.filter((date) => yearOf(date) < yearOf(last));
  const later = dates.filter((date) => yearOf(date) > yearOf(first));
  if (last.slice(5) <= FIRST_DAYS_TO) return { ...spanOf(earlier), end: last };
  if (first.slice(5) >= LAST_DAYS_FROM) return { ...spanOf(later), start: first };

  // A company's year begins with a quarter, though its first holiday may come a month or two later.
  const [year, month] = [yearOf(first), monthNumberOf(first)];
  const quarter = month - ((month - 1) % 3);
  const lastMonth = (yearOf(last) - year) * 12 + monthNumberOf(last);
  const years = Math.ceil((lastMonth - quarter + 1) / 12);
  const yearEnd = quarter + years * 12 - 1;
  const isWholeYears = years === 1 || yearEnd - lastMonth < 3;
  return isWholeYears
    ? months(year, quarter, yearEnd)
    : months(year, month, Math.max(lastMonth, month + 11));
}

/** Months past 12 are in later years. */
function months(year: number, first: number, last: number): DateRange {
  return { start: dateOf(year, first, 1), end: dateOf(year, last + 1, 0) };
}

/** The same dates in order, in as few ranges as can be. */
export function joined(ranges: readonly DateRange[]): DateRange[] {
  const all: DateRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start.localeCompare(b.start))) {
    const before = all.at(-1);
    if (!before || start > addDays(before.end, 1)) all.push({ start, end });
    else if (end > before.end) before.end = end;
  }
  return all;
}

export function rangeAround(ranges: readonly DateRange[], date: string): DateRange | undefined {
  return ranges.find(({ start, end }) => start <= date && date <= end);
}

/** The parts of `range` that are outside `covered`. */
export function gapsIn(covered: readonly DateRange[], range: DateRange): DateRange[] {
  const gaps: DateRange[] = [];
  let from = range.start;
  for (const { start, end } of joined(covered)) {
    if (end < from || start > range.end) continue;
    if (start > from) gaps.push({ start: from, end: addDays(start, -1) });
    from = addDays(end, 1);
  }
  return from > range.end ? gaps : [...gaps, { start: from, end: range.end }];
}
