import { addDays, datesIn, lastDayOf } from "../../common/dates.js";

/** A day or a month, YYYY-MM-DD or YYYY-MM, in UTC, so that it never shifts with the device's zone. */
export function toInstant(day: string): Date {
  return new Date(`${day.length === 7 ? `${day}-01` : day}T00:00:00Z`);
}

/** The whole weeks, Monday first, that hold a month. */
export function weeksOf(month: string): string[][] {
  const sinceMonday = (toInstant(month).getUTCDay() + 6) % 7;
  const weeks: string[][] = [];
  for (let monday = addDays(`${month}-01`, -sinceMonday); monday <= lastDayOf(month);) {
    weeks.push(datesIn({ start: monday, end: addDays(monday, 6) }));
    monday = addDays(monday, 7);
  }
  return weeks;
}
