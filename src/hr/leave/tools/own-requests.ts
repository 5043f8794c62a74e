import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import { yearOf } from "../../calendar/dates.js";
import { year } from "../../inputs.js";
import { cancellable, cancelRequest } from "../booking.js";
import type { LeaveDeps } from "../ports.js";
import { STATUSES } from "../request.js";
import {
  firstPage,
  renderList,
  renderRequest,
  requestId,
  type RequestOutput,
  requestOutput,
  showRequest,
  wordLeave,
} from "./views.js";

const requestsOutput = z.object({
  requests: z.array(
    requestOutput.extend({ note: z.string().optional(), decision_note: z.string().optional() }),
  ),
  more: z.boolean().optional(),
});

export function listLeaveRequests(
  deps: LeaveDeps,
): Tool<"list_leave_requests", z.output<typeof requestsOutput>> {
  return defineTool({
    name: "list_leave_requests",
    description:
      "Lists the employee's own leave requests, with their ids and whether they were approved. Not for balances.",
    input: z.strictObject({ status: z.enum(STATUSES).optional(), year: year.optional() }),
    effect: "read",
    group: "leave",
    audited: ["status", "year"],
    output: requestsOutput,
    async run({ status, year }, { user }) {
      const [page, more] = firstPage(
        (await deps.requests.of(user.id))
          .filter((request) => !status || request.status === status)
          .filter(({ start, end }) => !year || (yearOf(start) <= year && year <= yearOf(end))),
      );
      const requests = page.map((request) => ({
        ...showRequest(request),
        note: request.note ?? undefined,
        decision_note: request.decisionNote ?? undefined,
      }));
      return { requests, ...more };
    },
    render({ requests, more }, { status, year }) {
      const what = [status, "leave requests", year && `for ${year}`].filter(Boolean).join(" ");
      if (requests.length === 0) return `You have no ${what}.`;
      const lines = requests.map(
        (request) =>
          renderRequest(request) +
          (request.decision_note
            ? `. Your approver wrote: "${escapeMarkdown(request.decision_note)}"`
            : ""),
      );
      return renderList(`Your ${what}`, lines, more);
    },
  });
}

export function cancelLeave(deps: LeaveDeps): Tool<"cancel_leave", RequestOutput> {
  return defineTool({
    name: "cancel_leave",
    description:
      "Cancels one of the employee's own leave requests. Find its id with list_leave_requests.",
    input: z.strictObject({ request_id: requestId }),
    effect: "write",
    transactional: true,
    group: "leave",
    audited: ["request_id"],
    output: requestOutput,
    async preview({ request_id }, { user }) {
      const request = await cancellable(deps, user.id, request_id, user.today);
      return {
        description: `Cancel your ${request.status} request ${request.id}: ${wordLeave(showRequest(request))}.`,
      };
    },
    run: async ({ request_id }, { user }) =>
      showRequest(await cancelRequest(deps, user.id, request_id, user.today)),
    render: (request) => `${renderRequest(request)}. It is no longer charged to you.`,
  });
}
