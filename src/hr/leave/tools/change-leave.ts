import { z } from "zod";
import { type DateRange, wordDate } from "../../../common/dates.js";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import { workWeekOf } from "../../calendar/schedule.js";
import { readSpokenDate, readSpokenRange } from "../../calendar/spoken-dates.js";
import type { WorkWeek } from "../../calendar/work-week.js";
import { HOW_TO_GIVE_DATES, spokenDate } from "../../inputs.js";
import { recordOf } from "../../people/employee.js";
import { liveRequest } from "../booking.js";
import {
  applyChange,
  type ChangePlan,
  type DatesAsked,
  halfDaysWithin,
  OUTCOMES,
  planChange,
} from "../changes.js";
import { approverOf } from "../decisions.js";
import { isLive, type LeaveRequest, waitingChange } from "../request.js";
import type { LeaveDeps } from "../store.js";
import {
  drawsOutput,
  halfDaysInput,
  requestId,
  requestOutput,
  showDraws,
  showLeave,
  showRequest,
  wordDates,
  wordDraws,
  wordLeave,
} from "./views.js";

const changeInput = z.strictObject({
  request_id: requestId,
  start: spokenDate.optional().describe("New first day. Alone, it moves a one-day request"),
  end: spokenDate.optional().describe("New last day"),
  half_days: halfDaysInput.describe("Replaces its half days; [] for none"),
});

const changeOutput = requestOutput.extend({
  outcome: z.enum(OUTCOMES),
  balances: drawsOutput.describe("What the dates that were asked for take"),
  approver: z.string().optional().describe("Who has yet to decide"),
  revision: z.int(),
  changed_on: z.string(),
});

type Input = z.output<typeof changeInput>;
type Output = z.output<typeof changeOutput>;

export function changeLeave(deps: LeaveDeps): Tool<"change_leave", Output> {
  async function plan(
    input: Input,
    user: Caller,
  ): Promise<ChangePlan & { request: LeaveRequest; asked: DatesAsked; approver: string }> {
    const employee = await recordOf(deps, user.id);
    const request = await liveRequest(deps, user, input.request_id);
    const asked = datesAsked(input, request, user.today, workWeekOf(employee));
    const planned = await planChange(deps, employee, request, asked, user.today);
    return { ...planned, request, asked, approver: await approverOf(deps, employee) };
  }

  return defineTool({
    name: "change_leave",
    description: `Moves, shortens or extends one of the employee's own leave requests, pending or approved. What is omitted stays. Asking for the approved dates withdraws a waiting change. Find its id with list_leave_requests. ${HOW_TO_GIVE_DATES}`,
    input: changeInput,
    effect: "write",
    transactional: true,
    group: "leave",
    audited: ["request_id", "start", "end"],
    output: changeOutput,
    async preview(input, { user }) {
      const { request, asked, approver, ...planned } = await plan(input, user);
      const { start, end, halfDays } = asked;
      return {
        description: wordPlan(request, planned, approver),
        args: {
          request_id: request.id,
          start,
          end,
          ...((input.half_days || halfDays.length > 0) && { half_days: [...halfDays] }),
        },
      };
    },
    run: (input, { user }) =>
      deps.requests.exclusively(user.id, async (): Promise<Output> => {
        const planned = await plan(input, user);
        const request = await applyChange(deps, planned.request, planned);
        const waits = request.status === "pending" || waitingChange(request);
        return {
          ...showRequest(request),
          outcome: planned.outcome,
          balances: showDraws(planned.draws),
          approver: waits ? planned.approver : undefined,
          revision: request.revision,
          changed_on: user.today,
        };
      }),
    async stillStands(first, { user, requestId }) {
      const request = await deps.requests.byId(first.request_id);
      if (!request || !isLive(request)) return false;
      // A retry must not ask again for what has been decided since. After midnight "tomorrow" is another day.
      return (
        requestId !== undefined ||
        (request.revision === first.revision && first.changed_on === user.today)
      );
    },
    render(result) {
      const { request_id, outcome, change, approver = "" } = result;
      const [id, leave] = [`**${request_id}**`, escapeMarkdown(wordLeave(result))];
      if (change)
        return `You have asked to change ${id} to ${escapeMarkdown(wordLeave(change))}. It is pending with ${escapeMarkdown(approver)}. Until they approve, your leave stays ${wordDates(result)}.`;
      if (outcome === "change_withdrawn")
        return `The change is withdrawn. ${id} stays approved: ${leave}.`;
      const standing = approver
        ? `It is pending with ${escapeMarkdown(approver)}.`
        : "It is still approved.";
      return `${id} is now ${leave}. ${wordDraws(result.balances)} ${standing}`;
    },
  });
}

/** What is left out comes from the dates that stand, not from a change that waits. */
function datesAsked(
  input: Input,
  request: LeaveRequest,
  today: string,
  week: WorkWeek,
): DatesAsked {
  const range = rangeAsked(input, request, today, week);
  const given = input.half_days?.map(({ date, part }) => ({
    date: readSpokenDate(date, today, week, range.start),
    part,
  }));
  // A morning off that moves to another day is still a morning.
  const kept =
    request.start === request.end && range.start === range.end
      ? halfDaysWithin(request, request).map(({ part }) => ({ date: range.start, part }))
      : halfDaysWithin(request, range);
  return { ...range, halfDays: given ?? kept };
}

function rangeAsked(
  { start, end }: Input,
  request: LeaveRequest,
  today: string,
  week: WorkWeek,
): DateRange {
  if (start === undefined || end !== undefined)
    return readSpokenRange(start ?? request.start, end ?? request.end, today, week);
  const said = readSpokenRange(start, start, today, week);
  if (request.start === request.end || said.start < said.end) return said;
  if (said.start <= request.end) return { start: said.start, end: request.end };
  throw new ToolError(
    "invalid_arguments",
    `${request.id} ends on ${wordDate(request.end)}, before the new first day. What is the new last day?`,
    "To move the whole request, give both start and end.",
  );
}

function wordPlan(
  request: LeaveRequest,
  { outcome, leave, draws }: ChangePlan,
  approver: string,
): string {
  const [before, waiting] = [showLeave(request), waitingChange(request)];
  const earlier = waiting && wordDates(showLeave({ ...request, ...waiting }));
  if (outcome === "change_withdrawn")
    return `Withdraw the change of ${request.id} to ${earlier}. It stays approved: ${wordLeave(before)}.`;
  const atOnce =
    request.status === "pending"
      ? `It stays with ${approver} for approval.`
      : "Giving days back needs no approval.";
  const sentences = [
    `Change your ${request.status} request ${request.id} from ${wordDates(before)} to ${wordLeave(showLeave(leave))}.`,
    wordDraws(showDraws(draws)),
    outcome === "changed"
      ? atOnce
      : `It goes to ${approver} for approval, and the old dates stand until then.`,
    earlier && `This replaces the change to ${earlier} that you asked for.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
