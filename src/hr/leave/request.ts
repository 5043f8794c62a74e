import { type DateRange, datesIn, wordDate, yearOf } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { halvesOff, type Holiday } from "../calendar/holidays.js";
import { type Half, HALVES } from "../calendar/work-week.js";

export const STATUSES = ["pending", "approved", "rejected", "cancelled"] as const;
export type Status = (typeof STATUSES)[number];

export const UNITS = ["days", "hours"] as const;
export type Unit = (typeof UNITS)[number];

/** A day that is charged: all of it, or only `part`. */
export interface LeaveDay {
  date: string;
  part?: Half;
}

/** What is taken off, whether it is booked or only planned. */
export interface Leave extends DateRange {
  leaveType: string;
  /** They follow the holiday calendar until the request is recorded. */
  days: LeaveDay[];
  hoursPerDay: number;
  /** The unit of its balance when it was booked. */
  unit: Unit;
}

export interface LeaveRequest extends Leave {
  id: string;
  employeeId: string;
  employeeName: string;
  /** Its days whatever the leaving date is, and those it `claimed`, which include holidays. */
  booked: { days: LeaveDay[]; claimed: LeaveDay[] };
  /** The employee's last day, if that has cancelled the request or the end of it. */
  cutAfter: string | null;
  note: string | null;
  status: Status;
  /** The employee's own date. */
  requestedOn: string;
  decidedBy: string | null;
  decisionNote: string | null;
  /** Its days up to this date are in the HR system, and so already off the imported balance. */
  recordedTo: string | null;
}

/** What a request keeps, so that a holiday that is added, moved or dropped later changes its cost. */
export interface Claim {
  /** Holidays among them included. */
  days: LeaveDay[];
  /** Whose holidays are free. Null if none are. */
  calendar: string | null;
}

type Charge = Pick<Leave, "days" | "hoursPerDay">;

export function firstDayOf(request: LeaveRequest): string {
  return request.days[0]?.date ?? request.start;
}

/** Pending or approved: it holds its days and its share of the balance. */
export function isLive({ status }: LeaveRequest): boolean {
  return status === "pending" || status === "approved";
}

/**
 * A request as it stands for someone whose employment ends on `lastDay`. This is never stored, so
 * the leave is back as it was if the date is moved or withdrawn.
 */
export function endingOn(lastDay: string | null, request: LeaveRequest): LeaveRequest {
  if (lastDay === null || request.end <= lastDay || !isLive(request)) return request;
  const cut = { ...request, cutAfter: lastDay };
  if (request.start > lastDay) return { ...cut, status: "cancelled" };
  return { ...cut, end: lastDay, days: daysTo(request, lastDay) };
}

/** Why a request is cancelled, or shorter than it was booked. */
export function wordCut({ cutAfter }: LeaveRequest): string | undefined {
  if (cutAfter === null) return undefined;
  return `Leave after the last day of employment, ${wordDate(cutAfter)}, is cancelled unless that date changes.`;
}

/** The booked days up to a date. Up to null there are none. */
export function daysTo({ booked }: LeaveRequest, last: string | null): LeaveDay[] {
  return last === null ? [] : booked.days.filter(({ date }) => date <= last);
}

/** The date up to which the HR system should have this request. */
export function approvedTo({ status, end }: LeaveRequest): string | null {
  return status === "approved" ? end : null;
}

/** What the HR system has yet to charge for this request or, if negative, to give back. */
export function unrecordedCost(request: LeaveRequest, unit: Unit, year: number): number {
  const costTo = (last: string | null): number =>
    costOf({ hoursPerDay: request.hoursPerDay, days: daysTo(request, last) }, unit, year);
  return costTo(approvedTo(request)) - costTo(request.recordedTo);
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

/** In thousandths of `unit`, so that sums are exact. With `year`, only what falls in that year. */
export function costOf({ days, hoursPerDay }: Charge, unit: Unit, year?: number): number {
  const count = countDays(year === undefined ? days : daysInYear(days, year));
  return Math.round(count * (unit === "hours" ? hoursPerDay : 1) * 1000);
}

export const fromThousandths = (thousandths: number): number => thousandths / 1000;

/** "1 day", "2.5 days", "16 hours". */
export function wordAmount(amount: number, unit: Unit): string {
  return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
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

/** Two requests may meet on a holiday. Only one claims it, lest both be charged if it is dropped. */
export function lessClaimed(days: readonly LeaveDay[], claimed: readonly LeaveDay[]): LeaveDay[] {
  return less(days, (date) => claimed.filter((day) => day.date === date).flatMap(halvesOf));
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

const halvesOf = ({ part }: LeaveDay): readonly Half[] => (part ? [part] : HALVES);

function leaveDay(date: string, [part, other]: readonly Half[]): LeaveDay[] {
  if (!part) return [];
  return [other ? { date } : { date, part }];
}
