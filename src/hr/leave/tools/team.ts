import { z } from "zod";
import { addDays, wordRange } from "../../../common/dates.js";
import { escapeMarkdown } from "../../../common/text.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import { workWeekOf } from "../../calendar/schedule.js";
import { readSpokenRange } from "../../calendar/spoken-dates.js";
import { HOW_TO_GIVE_DATES, spokenDate } from "../../inputs.js";
import { recordOf } from "../../people/employee.js";
import { decidable, decideRequest, type Decision } from "../decisions.js";
import { type LeaveRequest, STATUSES, waitingChange } from "../request.js";
import type { LeaveDeps } from "../store.js";
import {
  firstPage,
  halfDaysOutput,
  leaveOutput,
  LIST_LIMIT,
  note,
  renderList,
  renderRequest,
  requestId,
  requestOutput,
  showHalfDays,
  showLeave,
  showRequest,
  TEAM_TOOL,
  wordDates,
  wordRequest,
} from "./views.js";

const undecidedOutput = requestOutput.extend({
  replaces: leaveOutput
    .optional()
    .describe("The approved leave that stands unless this is approved"),
});

type Undecided = z.output<typeof undecidedOutput>;

/** A change is shown as the dates that are asked for, because those are what is decided. */
function showUndecided(request: LeaveRequest): Undecided {
  const change = waitingChange(request);
  if (!change) return showRequest(request);
  const asked = showLeave({ ...request, ...change });
  return { request_id: request.id, status: "pending", ...asked, replaces: showLeave(request) };
}

function wordReplaced({ replaces }: Undecided): string {
  return replaces ? `, in place of the approved ${wordDates(replaces)}` : "";
}

const teamRequestsOutput = z.object({
  requests: z.array(
    undecidedOutput.extend({
      revision: z.int(),
      employee_id: z.string(),
      employee: z.string(),
      note: z.string().optional(),
    }),
  ),
  more: z.boolean().optional(),
});

export function listTeamRequests(
  deps: LeaveDeps,
): Tool<"list_team_requests", z.output<typeof teamRequestsOutput>> {
  return defineTool({
    ...TEAM_TOOL,
    name: "list_team_requests",
    description:
      "Lists the leave requests that the user decides as a manager or HR agent; by default the pending ones. Not their own.",
    input: z.strictObject({ status: z.enum(STATUSES).optional() }),
    effect: "read",
    audited: ["status"],
    output: teamRequestsOutput,
    async run({ status = "pending" }, { user }) {
      const [page, more] = firstPage(await deps.requests.decidedBy(user, status, LIST_LIMIT + 1));
      const requests = page.map((request) => ({
        ...(status === "pending" ? showUndecided(request) : showRequest(request)),
        revision: request.revision,
        employee_id: request.employeeId,
        employee: request.employeeName,
        // A note is written for the decision, and is not shown after it.
        note: (request.status === "pending" && request.note) || undefined,
      }));
      return { requests, ...more };
    },
    render({ requests, more }, { status = "pending" }) {
      if (requests.length === 0) return `Your team has no ${status} leave requests.`;
      const lines = requests.map(
        (request) =>
          `${escapeMarkdown(request.employee)}, ${renderRequest(request)}${wordReplaced(request)}${request.note ? `. Note: "${escapeMarkdown(request.note)}"` : ""}`,
      );
      return renderList(`Your team's ${status} leave requests`, lines, more);
    },
  });
}

const decisionInput = z.strictObject({
  request_id: requestId,
  decision: z.enum(["approve", "reject"]),
  note: note.optional(),
  revision: z
    .int()
    .min(0)
    .optional()
    .describe("Pass it as listed, so that nothing is decided if the request has changed since"),
});

const decisionOutput = requestOutput.extend({
  employee: z.string(),
  revision: z.int(),
  of_change: z.boolean().optional().describe("Only a change of dates was decided"),
});

function toDecision({ request_id, decision, ...rest }: z.output<typeof decisionInput>): Decision {
  return {
    requestId: request_id,
    status: decision === "approve" ? "approved" : "rejected",
    ...rest,
  };
}

export function decideLeave(
  deps: LeaveDeps,
): Tool<"decide_leave", z.output<typeof decisionOutput>> {
  return defineTool({
    ...TEAM_TOOL,
    name: "decide_leave",
    description:
      "Approves or rejects a team member's leave request. Find its id with list_team_requests.",
    input: decisionInput,
    effect: "write",
    transactional: true,
    audited: ["request_id", "decision"],
    output: decisionOutput,
    async preview(args, { user }) {
      // The approver is about to be shown the request as it is now, whatever they saw before.
      const request = await decidable(deps, user, { ...toDecision(args), revision: undefined });
      const shown = showUndecided(request);
      const rejection = shown.status === "approved" ? "Withdraw the approval of" : "Reject";
      const action = args.decision === "approve" ? "Approve" : rejection;
      const note = args.note ? ` They will see your note "${args.note}".` : "";
      return {
        description: `${action} ${shown.replaces ? "the change to " : ""}${request.id} from ${request.employeeName}: ${wordRequest(shown)}${wordReplaced(shown)}.${note}`,
        args: { ...args, revision: request.revision },
      };
    },
    async run(args, { user }) {
      const { request, ofChange } = await decideRequest(deps, user, toDecision(args));
      const { employeeName: employee, revision } = request;
      return { ...showRequest(request), employee, revision, of_change: ofChange || undefined };
    },
    sameWhen: ({ request_id, decision }) => [request_id, decision],
    async stillStands(first, context) {
      const request = await deps.requests.byId(first.request_id);
      // A retry must not go on to decide a change that has come in since.
      const isRetry = context.requestId !== undefined;
      return (
        request?.status === first.status && (isRetry || request.revision === (first.revision ?? 0))
      );
    },
    render(request) {
      const lead = request.of_change && !request.change ? "The change is approved. " : "";
      return `${lead}${escapeMarkdown(request.employee)}, ${renderRequest(request)}.`;
    },
  });
}

const absencesOutput = z.object({
  scope: z.enum(["team", "company"]),
  start: z.string(),
  end: z.string(),
  out: z.array(
    z.object({
      employee: z.string(),
      start: z.string(),
      end: z.string(),
      half_days: halfDaysOutput,
    }),
  ),
  more: z.boolean().optional(),
});

export function whoIsOut(deps: LeaveDeps): Tool<"who_is_out", z.output<typeof absencesOutput>> {
  return defineTool({
    ...TEAM_TOOL,
    name: "who_is_out",
    description: `Shows who in the user's team is on approved leave; by default in the next 7 days. Gives no reasons. ${HOW_TO_GIVE_DATES}`,
    input: z.strictObject({ start: spokenDate.optional(), end: spokenDate.optional() }),
    effect: "read",
    audited: ["start", "end"],
    output: absencesOutput,
    async run(args, { user }) {
      const week = workWeekOf(await recordOf(deps, user.id));
      const last = args.end ?? args.start ?? addDays(user.today, 6);
      const range = readSpokenRange(args.start ?? user.today, last, user.today, week);
      const [page, more] = firstPage(
        await deps.requests.approvedWithin(user, range, LIST_LIMIT + 1),
      );
      const out = page.map(({ employeeName, start, end, days }) => ({
        employee: employeeName,
        start,
        end,
        half_days: showHalfDays(days),
      }));
      return { scope: user.roles.includes("hr") ? "company" : "team", ...range, out, ...more };
    },
    render({ scope, out, more, ...range }) {
      const where = `in ${scope === "team" ? "your team" : "the company"}`;
      if (out.length === 0) return `Nobody ${where} has approved leave for ${wordRange(range)}.`;
      const lines = out.map(
        (absence) => `**${escapeMarkdown(absence.employee)}**: ${wordDates(absence)}`,
      );
      return renderList(`On leave ${where}, ${wordRange(range)}`, lines, more);
    },
  });
}
