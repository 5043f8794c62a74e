import { ToolError } from "../../pipeline/result.js";
import type { Caller } from "../../pipeline/tool.js";
import { activeManagerOf, type Employee, recordOf } from "../people/employee.js";
import { accountOf, drawsBeyond, drawsOf } from "./account.js";
import { alreadySettled } from "./booking.js";
import { overlap } from "./obstacles.js";
import {
  firstDayOf,
  fromThousandths,
  type LeaveRequest,
  waitingChange,
  wordAmount,
} from "./request.js";
import type { LeaveDeps } from "./store.js";
import { about } from "./voice.js";

export interface Decision {
  requestId: string;
  status: "approved" | "rejected";
  note?: string | undefined;
  /** The revision that the approver was shown. */
  revision?: number | undefined;
}

export interface Decided {
  request: LeaveRequest;
  /** The decision was on a change of dates, and the request stays approved. */
  ofChange: boolean;
}

/** Who decides this person's leave, in words. */
export async function approverOf({ people }: LeaveDeps, employee: Employee): Promise<string> {
  const manager = await activeManagerOf(people, employee);
  return manager?.name ?? (employee.role === "hr" ? "another HR agent" : "an HR agent");
}

export async function decidable(
  deps: LeaveDeps,
  approver: Caller,
  { requestId, status, revision }: Decision,
): Promise<LeaveRequest> {
  const request = await requestWith(deps, requestId);
  await checkAuthority(deps, approver, request);
  if (revision !== undefined && revision !== request.revision) {
    throw new ToolError(
      "rejected",
      `${request.id} has changed since you were shown it, so nothing was decided. Look at it again.`,
      "Show it with list_team_requests, and let the user decide afresh.",
    );
  }
  // Leave that has begun is past the employee's cancelling, so it is the approver's to withdraw.
  const withdrawal =
    request.status === "approved" && status === "rejected" && firstDayOf(request) <= approver.today;
  if (request.status !== "pending" && !waitingChange(request) && !withdrawal)
    throw alreadySettled(request);
  if (status === "approved") await checkStillCovered(deps, request);
  return request;
}

export async function decideRequest(
  deps: LeaveDeps,
  approver: Caller,
  decision: Decision,
): Promise<Decided> {
  const { employeeId } = await requestWith(deps, decision.requestId);
  return deps.requests.exclusively(employeeId, async () => {
    const request = await decidable(deps, approver, decision);
    const decided = { ...request, decidedBy: approver.id, decisionNote: decision.note || null };
    const change = waitingChange(request);
    const { status } = decision;
    if (!change) {
      const cutAfter = status === "approved" ? request.cutAfter : null;
      return {
        request: await deps.requests.update({ ...decided, cutAfter, status }),
        ofChange: false,
      };
    }
    const revised =
      status === "approved"
        ? deps.requests.revise({ ...decided, change: null }, change)
        : deps.requests.revise({
            ...decided,
            decidedBy: request.decidedBy,
            change: { ...change, status },
          });
    return { request: await revised, ofChange: true };
  });
}

async function requestWith(deps: LeaveDeps, id: string): Promise<LeaveRequest> {
  const request = await deps.requests.byId(id);
  if (request) return request;
  throw new ToolError(
    "not_found",
    `There is no leave request ${id}.`,
    "Find its id with list_team_requests.",
  );
}

async function checkAuthority(
  deps: LeaveDeps,
  approver: Caller,
  { id, employeeId }: LeaveRequest,
): Promise<void> {
  const refusal = (why: string): ToolError =>
    new ToolError(
      "forbidden",
      why,
      "Do not retry. list_team_requests shows what the user may decide.",
    );
  if (employeeId === approver.id) throw refusal("You cannot decide your own leave request.");
  const employee = await recordOf(deps, employeeId);
  // What a leaver took but nobody decided still counts for their final pay, so HR settles it.
  const manager =
    employee.status === "left" ? undefined : await activeManagerOf(deps.people, employee);
  const theirs = manager ? manager.id === approver.id : approver.roles.includes("hr");
  if (!theirs) throw refusal(`${id} is not from your team.`);
}

/** An import may have lowered the balance since the request was made. */
async function checkStillCovered(deps: LeaveDeps, request: LeaveRequest): Promise<void> {
  const account = await accountOf(deps, request.employeeId, request.id);
  const change = waitingChange(request);
  // A change holds no days while a leaving date rules it out, and that date may since have moved.
  const clash = change && overlap(change, account, about(request.employeeName));
  if (clash) throw clash;
  const draws = drawsOf({ ...request, days: (change ?? request).days }, account);
  for (const { balance, cost } of drawsBeyond(change && request, draws)) {
    if (cost <= balance.imported - balance.taken) continue;
    throw new ToolError(
      "rejected",
      `${request.id} needs ${wordAmount(fromThousandths(cost), balance.unit)} of ${balance.leaveType} for ${balance.year}, which the balance no longer covers.`,
      "Offer to reject it, so that the employee can ask for less, or offer a ticket if the balance is wrong.",
    );
  }
}
