import { ToolError } from "../../runtime/result.js";
import { dateOf, type DateRange, yearOf } from "./dates.js";

export interface Holiday {
  date: string;
  name: string;
}

export interface Holidays {
  /** In date order. The calendar's name matches in any letter case. */
  within(calendar: string, range: DateRange): Promise<Holiday[]>;
}

/** The holidays in `range`. A year with none loaded is unknown, not a year without holidays. */
export async function knownHolidays(
  holidays: Holidays,
  calendar: string,
  range: DateRange,
): Promise<Holiday[]> {
  const [first, last] = [yearOf(range.start), yearOf(range.end)];
  const loaded = await holidays.within(calendar, {
    start: dateOf(first, 1, 1),
    end: dateOf(last, 12, 31),
  });
  for (let year = first; year <= last; year++) {
    if (!hasYear(loaded, year)) throw unknownYear(calendar, year);
  }
  return loaded.filter(({ date }) => date >= range.start && date <= range.end);
}

export function hasYear(loaded: readonly Holiday[], year: number): boolean {
  return loaded.some(({ date }) => yearOf(date) === year);
}

export function unknownYear(calendar: string, year: number): ToolError {
  return new ToolError(
    "not_found",
    `The ${year} holidays of the ${calendar} calendar have not been loaded, so its days off that year are unknown.`,
    `Do not guess. Offer a ticket: HR can load ${year} with "hrdesk import holidays".`,
  );
}
