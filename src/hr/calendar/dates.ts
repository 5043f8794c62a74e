import {
  addDays,
  dateOf,
  type DateRange,
  dayOf,
  monthNumberOf,
  MONTHS,
  yearOf,
} from "../../common/dates.js";

export * from "../../common/dates.js";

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

export function wordRange({ start, end }: DateRange): string {
  return start === end ? wordDate(start) : `${wordDate(start)} to ${wordDate(end)}`;
}
