import { wordDate } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import type { Caller } from "../../pipeline/tool.js";
import { activeManagerOf, type Employee, recordOf } from "../people/employee.js";
import { accountOf } from "./account.js";
import { drawsOf, type LeaveAsked, type Plan, planLeave } from "./plan.js";
import {
  firstDayOf,
  fromThousandths,
  isLive,
  type LeaveRequest,
  wordAmount,
  wordCut,
} from "./request.js";
import type { LeaveDeps } from "./store.js";

/** Checks and books in one turn at the records, so two requests cannot both take one balance. */
export function bookLeave(
  deps: LeaveDeps,
  employee: Employee,
  asked: LeaveAsked,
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
  user: Caller,
  id: string,
): Promise<LeaveRequest> {
  const request = await deps.requests.byId(id);
  // Someone else's request looks the same as none.
  if (request?.employeeId !== user.id) {
    throw new ToolError(
      "not_found",
      `You have no leave request ${id}.`,
      "Find its id with list_leave_requests.",
    );
  }
  if (!isLive(request)) throw alreadySettled(request);
  // Otherwise anyone could take a day and then have it back.
  if (request.status === "approved" && firstDayOf(request) <= user.today) {
    throw new ToolError(
      "rejected",
      `${id} began on ${wordDate(firstDayOf(request))}, so you can no longer cancel it. If you did not take it, your approver can withdraw it by rejecting it.`,
      "Do not retry. Point the user to their manager, or offer a ticket.",
    );
  }
  return request;
}

export function cancelRequest(deps: LeaveDeps, user: Caller, id: string): Promise<LeaveRequest> {
  return deps.requests.exclusively(user.id, async () => {
    const request = await cancellable(deps, user, id);
    return deps.requests.update({ ...request, status: "cancelled", cutAfter: null });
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
  approver: Caller,
  { requestId, status }: Decision,
): Promise<LeaveRequest> {
  const request = await requestWith(deps, requestId);
  await checkAuthority(deps, approver, request);
  // Leave that has begun is past the employee's cancelling, so it is the approver's to withdraw.
  const withdrawal =
    request.status === "approved" && status === "rejected" && firstDayOf(request) <= approver.today;
  if (request.status !== "pending" && !withdrawal) throw alreadySettled(request);
  if (status === "approved") await checkStillCovered(deps, request);
  return request;
}

export async function decideRequest(
  deps: LeaveDeps,
  approver: Caller,
  decision: Decision,
): Promise<LeaveRequest> {
  const { employeeId } = await requestWith(deps, decision.requestId);
  return deps.requests.exclusively(employeeId, async () => {
    const request = await decidable(deps, approver, decision);
    return deps.requests.update({
      ...request,
      cutAfter: decision.status === "approved" ? request.cutAfter : null,
      status: decision.status,
      decidedBy: approver.id,
      decisionNote: decision.note || null,
    });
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
  for (const { balance, cost } of drawsOf(request, await accountOf(deps, request.employeeId))) {
    if (cost <= balance.imported - balance.taken) continue;
    throw new ToolError(
      "rejected",
      `${request.id} needs ${wordAmount(fromThousandths(cost), balance.unit)} of ${balance.leaveType} for ${balance.year}, which the balance no longer covers.`,
      "Offer to reject it, so that the employee can ask for less, or offer a ticket if the balance is wrong.",
    );
  }
}
