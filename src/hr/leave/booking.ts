import { wordDate } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import type { Caller } from "../../pipeline/tool.js";
import { type Employee } from "../people/employee.js";
import { type LeaveAsked, type Plan, planLeave } from "./plan.js";
import { firstDayOf, isLive, type LeaveRequest, wordCut } from "./request.js";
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
      enteredBy: asked.enteredBy,
    });
    return { id, plan };
  });
}

/** Whether asking for a request again, in the same words, can only mean that request. */
export async function standsAsBooked(deps: LeaveDeps, id: string, today: string): Promise<boolean> {
  const request = await deps.requests.byId(id);
  // After midnight "tomorrow" is another day. The same dates again are refused as an overlap.
  return (
    request !== undefined &&
    isLive(request) &&
    request.cutAfter === null &&
    request.revision === 0 &&
    request.requestedOn === today
  );
}

/** The caller's own request, if it is pending or approved. */
export async function liveRequest(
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
  return request;
}

export async function cancellable(
  deps: LeaveDeps,
  user: Caller,
  id: string,
): Promise<LeaveRequest> {
  const request = await liveRequest(deps, user, id);
  // Otherwise anyone could take a day and then have it back.
  if (request.status === "approved" && firstDayOf(request) <= user.today) {
    throw new ToolError(
      "rejected",
      `${id} began on ${wordDate(firstDayOf(request))}, so you can no longer cancel it. If you did not take it, your approver can withdraw it by rejecting it.`,
      "Do not retry. change_leave can give back the days to come. Otherwise point the user to their manager.",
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

export function alreadySettled(request: LeaveRequest): ToolError {
  const message = `${request.id} is already ${request.status}. ${wordCut(request) ?? ""}`;
  return new ToolError("rejected", message.trim(), "Do not retry. Tell the user.");
}
