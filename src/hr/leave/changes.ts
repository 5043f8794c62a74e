import { type DateRange, wordRange } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import type { Employee } from "../people/employee.js";
import { accountOf, type Draw, drawsOf } from "./account.js";
import {
  claimedDays,
  type HalfDay,
  halfDaysOf,
  halvesOf,
  isSameDays,
  lessDays,
  type LeaveDay,
} from "./days.js";
import { type Plan, planLeave } from "./plan.js";
import { type Claim, type Leave, type LeaveRequest, waitingChange } from "./request.js";
import type { LeaveDeps } from "./store.js";

export const OUTCOMES = ["changed", "awaiting_approval", "change_withdrawn"] as const;

export interface DatesAsked extends DateRange {
  halfDays: readonly HalfDay[];
}

export interface ChangePlan {
  outcome: (typeof OUTCOMES)[number];
  leave: Leave;
  claim: Claim;
  /** What the new dates take, from balances that have the old ones back. */
  draws: Draw[];
}

/** Works out what giving a request other dates would do, or throws why it cannot. It changes nothing. */
export async function planChange(
  deps: LeaveDeps,
  employee: Employee,
  request: LeaveRequest,
  asked: DatesAsked,
  today: string,
): Promise<ChangePlan> {
  const shorter = await planShorter(deps, request, asked);
  const { leave, claim, draws, obstacle } =
    shorter ??
    (await planLeave(
      deps,
      employee,
      { ...asked, leaveType: request.leaveType, replacing: request },
      today,
    ));
  if (obstacle) throw obstacle;
  const plan = { leave, claim, draws };
  if (isSameDays(leave.days, request.days)) {
    if (waitingChange(request)) return { ...plan, outcome: "change_withdrawn" };
    throw new ToolError(
      "rejected",
      `${request.id} already takes exactly those days (${wordRange(request)}).`,
      "Ask which dates the user wants instead.",
    );
  }
  // Otherwise anyone could take a day and then have it back.
  const onlyGivesBack =
    shorter && lessDays(request.days, leave.days).every(({ date }) => date > today);
  const isFree = request.status === "pending" || onlyGivesBack;
  return { ...plan, outcome: isFree ? "changed" : "awaiting_approval" };
}

/** Call it in the same turn at the records as `planChange`. A later change replaces one that waits. */
export function applyChange(
  { requests }: LeaveDeps,
  request: LeaveRequest,
  { outcome, leave: { start, end, days }, claim }: ChangePlan,
): Promise<LeaveRequest> {
  const dates = { start, end, days, claim };
  if (outcome === "awaiting_approval")
    return requests.revise({ ...request, change: { ...dates, status: "pending" } });
  return requests.revise({ ...request, change: null }, outcome === "changed" ? dates : undefined);
}

/**
 * Undefined unless what is asked lies within the request. The days that it keeps are not planned again,
 * so no later calendar, work week or balance can stand in the way of giving days back.
 */
async function planShorter(
  deps: LeaveDeps,
  request: LeaveRequest,
  asked: DatesAsked,
): Promise<Omit<Plan, "holidays"> | undefined> {
  const { start, end, halfDays } = asked;
  if (start < request.start || end > request.end) return undefined;
  const staysHalf = ({ date, part }: HalfDay): boolean => {
    const parts = halfDays.filter((half) => half.date === date);
    return parts.length > 0 && parts.every((half) => half.part === part);
  };
  if (!halfDaysWithin(request, asked).every(staysHalf)) return undefined;
  const kept = (days: readonly LeaveDay[]): LeaveDay[] =>
    claimedDays(asked, halfDays, (date) =>
      days.filter((day) => day.date === date).flatMap(halvesOf),
    );
  const { leaveType, hoursPerDay, unit } = request;
  const leave = { leaveType, hoursPerDay, unit, start, end, days: kept(request.days) };
  const nothingLeft = new ToolError(
    "rejected",
    `That would leave no working day in ${request.id}. To drop all of it, cancel it.`,
    "Offer cancel_leave, or ask for other dates.",
  );
  return {
    leave,
    claim: { ...request.claim, days: kept(request.claim.days) },
    draws: drawsOf(leave, await accountOf(deps, request.employeeId, request.id)),
    obstacle: leave.days.length > 0 ? undefined : nothingLeft,
  };
}

export function halfDaysWithin({ claim }: LeaveRequest, { start, end }: DateRange): HalfDay[] {
  return halfDaysOf(claim.days).filter(({ date }) => start <= date && date <= end);
}
