// Dates are plain, as YYYY-MM-DD and YYYY-MM. Worked in UTC, they never shift with the device's zone.

const DAY_MS = 86_400_000;

export function toInstant(day: string): Date {
  return new Date(`${day.length === 7 ? `${day}-01` : day}T00:00:00Z`);
}

export function addDays(day: string, days: number): string {
  return new Date(toInstant(day).getTime() + days * DAY_MS).toISOString().slice(0, 10);
}

export function addMonths(month: string, months: number): string {
  const first = toInstant(month);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 7);
}

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function lastDayOf(month: string): string {
  return addDays(addMonths(month, 1), -1);
}

/** Both ends included. */
export function datesFromTo(first: string, last: string): string[] {
  const length = (toInstant(last).getTime() - toInstant(first).getTime()) / DAY_MS + 1;
  return Array.from({ length }, (_, at) => addDays(first, at));
}

/** The whole weeks, Monday first, that hold a month. */
export function weeksOf(month: string): string[][] {
  const sinceMonday = (toInstant(month).getUTCDay() + 6) % 7;
  const weeks: string[][] = [];
  for (let monday = addDays(month, -sinceMonday); monday <= lastDayOf(month);) {
    weeks.push(datesFromTo(monday, addDays(monday, 6)));
    monday = addDays(monday, 7);
  }
  return weeks;
}
