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

// Months are YYYY-MM text.

export function addMonths(month: string, months: number): string {
  return monthOf(dateOf(yearOf(month), monthNumberOf(month) + months, 1));
}

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function lastDayOf(month: string): string {
  return addDays(`${addMonths(month, 1)}-01`, -1);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function datesIn({ start, end }: DateRange): string[] {
  return Array.from({ length: daysBetween(start, end) + 1 }, (_, index) => addDays(start, index));
}

export const WEEKDAYS = [
  "Sunday",
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
];

/** Sunday is 0. */
export const weekdayOf = (date: string): number => new Date(date).getUTCDay();

/** 2 for the second Saturday of a month. */
export const nthInMonth = (date: string): number => Math.ceil(dayOf(date) / 7);

export function weekdayOnOrAfter(date: string, weekday: number): string {
  return addDays(date, (weekday - weekdayOf(date) + 7) % 7);
}

/** An `nth` of -1 is the last. */
export function nthWeekday(year: number, month: number, weekday: number, nth: number): string {
  const from = nth < 0 ? dateOf(year, month + 1, -6) : dateOf(year, month, nth * 7 - 6);
  return weekdayOnOrAfter(from, weekday);
}

/** "Tue 20 Oct 2026". */
export function wordDate(date: string): string {
  const weekday = WEEKDAYS[weekdayOf(date)]?.slice(0, 3);
  const month = MONTHS[monthNumberOf(date) - 1]?.slice(0, 3);
  return `${weekday} ${dayOf(date)} ${month} ${yearOf(date)}`;
}

/** "today", "in 3 days" or "2 days ago". */
export function wordDaysAway(days: number): string {
  if (days < 0) return days === -1 ? "yesterday" : `${-days} days ago`;
  return ["today", "tomorrow"][days] ?? `in ${days} days`;
}

export function wordRange({ start, end }: DateRange): string {
  return start === end ? wordDate(start) : `${wordDate(start)} to ${wordDate(end)}`;
}

/** What the calendar takes as now. Timeouts, leases and keys use the real clock. */
export type Clock = () => Date;

const formats = new Map<string, Intl.DateTimeFormat>();

/** The date in a time zone, as YYYY-MM-DD. */
export function dateIn(timeZone: string, instant: Date): string {
  let format = formats.get(timeZone);
  if (!format) formats.set(timeZone, (format = new Intl.DateTimeFormat("en-US", { timeZone })));
  const parts = format.formatToParts(instant);
  const part = (type: string): string => parts.find((p) => p.type === type)?.value ?? "";
  return `${part("year")}-${part("month").padStart(2, "0")}-${part("day").padStart(2, "0")}`;
}

export function isTimeZone(name: string): boolean {
  try {
    dateIn(name, new Date(0));
    return true;
  } catch {
    return false;
  }
}
