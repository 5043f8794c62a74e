import { z } from "zod";
import type { LeaveParts } from "../../hr/leave/ports.js";
import { STATUSES } from "../../hr/leave/request.js";
import { defineTool, type Tool } from "../../runtime/tool.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { asApprover, TEAM_TOOL } from "./team.js";
import {
  firstPage,
  LIST_LIMIT,
  renderList,
  renderRequest,
  requestView,
  viewRequest,
} from "./views.js";

const output = z.object({
  requests: z.array(
    requestView.extend({
      employee_id: z.string(),
      employee: z.string(),
      note: z.string().optional(),
    }),
  ),
  more: z.boolean().optional(),
});

export function listTeamRequests(parts: LeaveParts): Tool {
  return defineTool({
    ...TEAM_TOOL,
    name: "list_team_requests",
    description:
      "Lists the leave requests that the user decides as a manager or HR agent; by default the pending ones. Not their own.",
    input: z.strictObject({ status: z.enum(STATUSES).optional() }),
    effect: "read",
    audited: ["status"],
    output,
    async run({ status = "pending" }, { user }): Promise<z.infer<typeof output>> {
      const [page, more] = firstPage(
        await parts.requests.decidedBy(asApprover(user), status, LIST_LIMIT + 1),
      );
      const requests = page.map((request) => ({
        ...viewRequest(request),
        employee_id: request.employeeId,
        employee: request.employeeName,
        // A note is written for the decision, and is not shown after it.
        note: (status === "pending" && request.note) || undefined,
      }));
      return { requests, ...more };
    },
    render({ requests, more }, { status = "pending" }) {
      if (requests.length === 0) return `Your team has no ${status} leave requests.`;
      const lines = requests.map(
        (request) =>
          `${escapeMarkdown(request.employee)}, ${renderRequest(request)}${request.note ? `. Note: "${escapeMarkdown(request.note)}"` : ""}`,
      );
      return renderList(`Your team's ${status} leave requests`, lines, more);
    },
  });
}
