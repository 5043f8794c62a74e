import { type DateRange, wordDate } from "../../common/dates.js";
import { countDays, daysInYear, type LeaveDates, type LeaveDay, upTo } from "./days.js";

export const STATUSES = ["pending", "approved", "rejected", "cancelled"] as const;
export type Status = (typeof STATUSES)[number];

export const UNITS = ["days", "hours"] as const;
export type Unit = (typeof UNITS)[number];

/** What is taken off, whether it is booked or only planned. Its days follow the holidays until exported. */
export interface Leave extends LeaveDates {
  leaveType: string;
  hoursPerDay: number;
  /** The unit of its balance when it was booked. */
  unit: Unit;
}

export interface LeaveRequest extends Leave {
  id: string;
  employeeId: string;
  employeeName: string;
  /** Its dates whatever the leaving date is. */
  booked: LeaveDates;
  claim: Claim;
  /** The employee's last day, if that has cancelled the request or the end of it. */
  cutAfter: string | null;
  note: string | null;
  status: Status;
  /** The employee's own date. */
  requestedOn: string;
  decidedBy: string | null;
  decisionNote: string | null;
  /** The name of the manager or HR agent who entered it for the employee. */
  enteredBy: string | null;
  /** Other dates that were asked for after its approval. */
  change: Change | null;
  /** Grows whenever its dates or its change do, so that a decision can say what it is about. */
  revision: number;
  /** What the HR system has of it, which is already off the imported balance. */
  recorded: LeaveDates | null;
}

/** Once approved, a change is the request's own dates, and is gone from here. */
export interface Change extends LeaveDates {
  status: "pending" | "rejected";
  claim: Claim;
}

/** What a request keeps, so that a holiday that is added, moved or dropped later changes its cost. */
export interface Claim {
  /** Holidays among them included. */
  days: LeaveDay[];
  /** Whose holidays are free. Null if none are. */
  calendar: string | null;
}

export type ClaimedDates = DateRange & { claim: Claim };

type Charge = Pick<Leave, "days" | "hoursPerDay">;

export function firstDayOf(request: LeaveRequest): string {
  return request.days[0]?.date ?? request.start;
}

/** Pending or approved: it holds its days and its share of the balance. */
export function isLive({ status }: LeaveRequest): boolean {
  return status === "pending" || status === "approved";
}

export function waitingChange({ change }: LeaveRequest): Change | undefined {
  return change?.status === "pending" ? change : undefined;
}

/** The dates that no other request may take: its own, and those that it may move to. */
export function datesHeld(request: LeaveRequest): (LeaveRequest | Change)[] {
  return isLive(request) ? [request, waitingChange(request) ?? []].flat() : [];
}

/**
 * A request as it stands for someone whose employment ends on `lastDay`. This is never stored, so
 * the leave is back as it was if the date is moved or withdrawn.
 */
export function endingOn(lastDay: string | null, stored: LeaveRequest): LeaveRequest {
  if (lastDay === null || !isLive(stored)) return stored;
  const request =
    stored.change && stored.change.end > lastDay ? { ...stored, change: null } : stored;
  if (request.end <= lastDay) return request;
  const cut = { ...request, cutAfter: lastDay };
  if (request.start > lastDay) return { ...cut, status: "cancelled", change: null };
  return { ...cut, ...upTo(lastDay, request) };
}

/** Why a request is cancelled, or shorter than it was booked. */
export function wordCut({ cutAfter }: LeaveRequest): string | undefined {
  if (cutAfter === null) return undefined;
  return `Leave after the last day of employment, ${wordDate(cutAfter)}, is cancelled unless that date changes.`;
}

/** What the HR system should have of this request. */
export function approvedDates({ status, start, end, days }: LeaveRequest): LeaveDates | null {
  return status === "approved" ? { start, end, days } : null;
}

/** What the HR system has yet to charge for this request or, if negative, to give back. */
export function unrecordedCost(request: LeaveRequest, unit: Unit, year: number): number {
  const cost = (dates: LeaveDates | null): number =>
    costOf({ hoursPerDay: request.hoursPerDay, days: dates?.days ?? [] }, unit, year);
  return cost(approvedDates(request)) - cost(request.recorded);
}

/** What is held until a decision. For a change, that is only what it would cost on top. */
export function pendingCost(request: LeaveRequest, unit: Unit, year: number): number {
  const cost = costOf(request, unit, year);
  if (request.status === "pending") return cost;
  const change = waitingChange(request);
  return change ? Math.max(0, costOf({ ...request, days: change.days }, unit, year) - cost) : 0;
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
