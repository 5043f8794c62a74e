// Plain dates are YYYY-MM-DD text. All arithmetic is in UTC, so the host's time zone never shows.

const DAY_MS = 86_400_000;

export const MONTHS = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
];

/** Both ends are included. */
export interface DateRange {
  start: string;
  end: string;
}

/** A month or day out of range carries over: day 0 is the last of the month before. */
export function dateOf(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

export const yearOf = (date: string): number => Number(date.slice(0, 4));
export const monthNumberOf = (date: string): number => Number(date.slice(5, 7));
export const dayOf = (date: string): number => Number(date.slice(8));

export function addDays(date: string, days: number): string {
  return dateOf(yearOf(date), monthNumberOf(date), dayOf(date) + days);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function datesIn({ start, end }: DateRange): string[] {
  return Array.from({ length: daysBetween(start, end) + 1 }, (_, index) => addDays(start, index));
}
