import { z } from "zod";
import { cancellable, cancelRequest } from "../../hr/leave/booking.js";
import type { LeaveParts } from "../../hr/leave/ports.js";
import { defineTool, type Tool } from "../../runtime/tool.js";
import { requestId } from "./inputs.js";
import { renderRequest, requestView, viewRequest, wordLeave } from "./views.js";

export function cancelLeave(parts: LeaveParts): Tool {
  return defineTool({
    name: "cancel_leave",
    description:
      "Cancels one of the employee's own leave requests. Find its id with list_leave_requests.",
    input: z.strictObject({ request_id: requestId }),
    effect: "write",
    transactional: true,
    group: "leave",
    audited: ["request_id"],
    output: requestView,
    async preview({ request_id }, { user }) {
      const request = await cancellable(parts, user.id, request_id, user.today);
      return {
        description: `Cancel your ${request.status} request ${request.id}: ${wordLeave(viewRequest(request))}.`,
      };
    },
    run: async ({ request_id }, { user }) =>
      viewRequest(await cancelRequest(parts, user.id, request_id, user.today)),
    render: (request) => `${renderRequest(request)}. It is no longer charged to you.`,
  });
}
