import { type DateRange, datesIn, wordDate, yearOf } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { halvesOff, type Holiday } from "../calendar/holidays.js";
import { type Half, HALVES } from "../calendar/work-week.js";

/** A day that is charged: all of it, or only `part`. */
export interface LeaveDay {
  date: string;
  part?: Half;
}

/** From when to when someone is away, and the days of it that are charged. */
export interface LeaveDates extends DateRange {
  days: LeaveDay[];
}

export function upTo(end: string, { start, days }: LeaveDates): LeaveDates {
  return { start, end, days: days.filter(({ date }) => date <= end) };
}

export function isSameDays(a: readonly LeaveDay[], b: readonly LeaveDay[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ date, part }, at) => date === b[at]?.date && part === b[at].part)
  );
}

export function halfDaysOf(days: readonly LeaveDay[]): HalfDay[] {
  return days.flatMap(({ date, part }) => (part ? { date, part } : []));
}

export function countDays(days: readonly LeaveDay[]): number {
  return days.reduce((sum, { part }) => sum + (part ? 0.5 : 1), 0);
}

export function yearsOf(days: readonly LeaveDay[]): number[] {
  return [...new Set(days.map(({ date }) => yearOf(date)))];
}

export function daysInYear(days: readonly LeaveDay[], year: number): LeaveDay[] {
  return days.filter(({ date }) => yearOf(date) === year);
}

/** The first of `days` on which `booked` takes the same half. */
export function firstClash(
  days: readonly LeaveDay[],
  booked: readonly LeaveDay[],
): LeaveDay | undefined {
  const byDate = new Map(booked.map((day) => [day.date, day]));
  return days.find(({ date, part }) => {
    const other = byDate.get(date);
    return other && (!part || !other.part || part === other.part);
  });
}

/** `part` is the half that is taken off. */
export type HalfDay = Required<LeaveDay>;

/** The halves that are both asked for and usually worked, so a half day on a Sunday changes nothing. */
export function claimedDays(
  range: DateRange,
  halfDays: readonly HalfDay[],
  worked: (date: string) => readonly Half[],
): LeaveDay[] {
  const stray = halfDays.find(({ date }) => date < range.start || date > range.end);
  if (stray) {
    throw new ToolError(
      "invalid_arguments",
      `The half day on ${wordDate(stray.date)} is outside the dates of the leave.`,
      "Every half day must fall between start and end.",
    );
  }
  return datesIn(range).flatMap((date) => {
    const asked = halfDays.filter((half) => half.date === date).map(({ part }) => part);
    return leaveDay(
      date,
      worked(date).filter((half) => asked.length === 0 || asked.includes(half)),
    );
  });
}

/** What is left to charge. Of a day with a half-day holiday, that is the other half. */
export function lessHolidays(
  days: readonly LeaveDay[],
  holidayOn: (date: string) => Holiday | undefined,
): LeaveDay[] {
  return less(days, (date) => halvesOff(holidayOn(date)));
}

export function lessDays(days: readonly LeaveDay[], others: readonly LeaveDay[]): LeaveDay[] {
  return less(days, (date) => others.filter((day) => day.date === date).flatMap(halvesOf));
}

function less(days: readonly LeaveDay[], free: (date: string) => readonly Half[]): LeaveDay[] {
  return days.flatMap((day) => {
    const gone = free(day.date);
    return leaveDay(
      day.date,
      halvesOf(day).filter((half) => !gone.includes(half)),
    );
  });
}

export const halvesOf = ({ part }: LeaveDay): readonly Half[] => (part ? [part] : HALVES);

function leaveDay(date: string, [part, other]: readonly Half[]): LeaveDay[] {
  if (!part) return [];
  return [other ? { date } : { date, part }];
}
