import type { Approver } from "../../hr/leave/ports.js";
import type { Caller } from "../../runtime/tool.js";

export const TEAM_TOOL = { group: "team", roles: ["manager", "hr"] };

export function asApprover({ id, roles }: Caller): Approver {
  return { id, hr: roles.includes("hr") };
}
