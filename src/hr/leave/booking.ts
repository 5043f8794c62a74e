import { wordDate } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { activeManagerOf, type Employee, recordOf } from "../people/employee.js";
import { accountOf } from "./account.js";
import { drawsOf, type LeaveAsked, type Plan, planLeave } from "./plan.js";
import type { Approver, LeaveDeps } from "./ports.js";
import {
  firstDayOf,
  fromThousandths,
  isLive,
  type LeaveRequest,
  wordAmount,
  wordCut,
} from "./request.js";

/** Checks and books in one turn at the records, so two requests cannot both take one balance. */
export function bookLeave(
  deps: LeaveDeps,
  employee: Employee,
  asked: LeaveAsked & { note?: string | undefined },
  today: string,
): Promise<{ id: string; plan: Plan }> {
  return deps.requests.exclusively(employee.id, async () => {
    const plan = await planLeave(deps, employee, asked, today);
    if (plan.obstacle) throw plan.obstacle;
    const id = await deps.requests.add({
      ...plan.leave,
      claim: plan.claim,
      employeeId: employee.id,
      note: asked.note || null,
      requestedOn: today,
    });
    return { id, plan };
  });
}

export async function cancellable(
  deps: LeaveDeps,
  employeeId: string,
  id: string,
  today: string,
): Promise<LeaveRequest> {
  const request = await deps.requests.byId(id);
  // Someone else's request looks the same as none.
  if (request?.employeeId !== employeeId) {
    throw new ToolError(
      "not_found",
      `You have no leave request ${id}.`,
      "Find its id with list_leave_requests.",
    );
  }
  if (!isLive(request)) throw alreadySettled(request);
  // Otherwise anyone could take a day and then have it back.
  if (request.status === "approved" && firstDayOf(request) <= today) {
    throw new ToolError(
      "rejected",
      `${id} began on ${wordDate(firstDayOf(request))}, so you can no longer cancel it. If you did not take it, your approver can withdraw it by rejecting it.`,
      "Do not retry. Point the user to their manager, or offer a ticket.",
    );
  }
  return request;
}

export function cancelRequest(
  deps: LeaveDeps,
  employeeId: string,
  id: string,
  today: string,
): Promise<LeaveRequest> {
  return deps.requests.exclusively(employeeId, async () => {
    const request = await cancellable(deps, employeeId, id, today);
    const cancelled = { ...request, status: "cancelled" as const, cutAfter: null };
    await deps.requests.update(cancelled);
    return cancelled;
  });
}

function alreadySettled(request: LeaveRequest): ToolError {
  const message = `${request.id} is already ${request.status}. ${wordCut(request) ?? ""}`;
  return new ToolError("rejected", message.trim(), "Do not retry. Tell the user.");
}

export interface Decision {
  requestId: string;
  status: "approved" | "rejected";
  note?: string | undefined;
}

export async function decidable(
  deps: LeaveDeps,
  approver: Approver,
  { requestId, status }: Decision,
  today: string,
): Promise<LeaveRequest> {
  const request = await requestWith(deps, requestId);
  await checkAuthority(deps, approver, request);
  // Leave that has begun is past the employee's cancelling, so it is the approver's to withdraw.
  const withdrawal =
    request.status === "approved" && status === "rejected" && firstDayOf(request) <= today;
  if (request.status !== "pending" && !withdrawal) throw alreadySettled(request);
  if (status === "approved") await checkStillCovered(deps, request);
  return request;
}

export async function decideRequest(
  deps: LeaveDeps,
  approver: Approver,
  decision: Decision,
  today: string,
): Promise<LeaveRequest> {
  const { employeeId } = await requestWith(deps, decision.requestId);
  return deps.requests.exclusively(employeeId, async () => {
    const request = await decidable(deps, approver, decision, today);
    const decided = {
      ...request,
      cutAfter: decision.status === "approved" ? request.cutAfter : null,
      status: decision.status,
      decidedBy: approver.id,
      decisionNote: decision.note || null,
    };
    await deps.requests.update(decided);
    return decided;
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
  approver: Approver,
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
  const theirs = manager ? manager.id === approver.id : approver.hr;
  if (!theirs) throw refusal(`${id} is not from your team.`);
}

/** An import may have lowered the balance since the request was made. */
async function checkStillCovered(deps: LeaveDeps, request: LeaveRequest): Promise<void> {
  for (const { balance, cost } of drawsOf(request, await accountOf(deps, request.employeeId))) {
    if (cost <= balance.imported - balance.taken) continue;
    throw new ToolError(
      "rejected",
      `${request.id} needs ${wordAmount(fromThousandths(cost), balance.unit)} of ${balance.leaveType} for ${balance.year}, which the balance no longer covers.`,
      "Offer to reject it, so that the employee can ask for less, or offer a ticket if the balance is wrong.",
    );
  }
}
