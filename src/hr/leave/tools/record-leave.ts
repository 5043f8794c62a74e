import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import { workWeekOf } from "../../calendar/schedule.js";
import { readSpokenRange } from "../../calendar/spoken-dates.js";
import { HOW_TO_GIVE_DATES, spokenDate } from "../../inputs.js";
import { personActedFor } from "../../people/acting-for.js";
import { type Employee, nameKey } from "../../people/employee.js";
import { bookLeave, standsAsBooked } from "../booking.js";
import { type LeaveAsked, planLeave } from "../plan.js";
import type { LeaveDeps } from "../store.js";
import { leaveType, requestOutput, showLeave, TEAM_TOOL, wordLeave } from "./views.js";

const recordInput = z.strictObject({
  employee_id: z.string().trim().min(1).max(200).describe("Their id, or their name"),
  leave_type: leaveType,
  start: spokenDate.describe("First day off"),
  end: spokenDate.describe("Last day off; for one day, the same as start"),
});

const recordOutput = requestOutput.extend({
  employee_id: z.string(),
  employee: z.string(),
  duplicate: z.boolean().optional(),
});

type Output = z.output<typeof recordOutput>;

export function recordLeave(deps: LeaveDeps): Tool<"record_leave", Output> {
  async function read(
    input: z.output<typeof recordInput>,
    user: Caller,
  ): Promise<{ employee: Employee; asked: LeaveAsked }> {
    const employee = await personActedFor(deps, user, input.employee_id);
    const range = readSpokenRange(input.start, input.end, user.today, workWeekOf(employee));
    const asked = { ...range, leaveType: input.leave_type, halfDays: [], enteredBy: user.id };
    return { employee, asked };
  }

  return defineTool({
    ...TEAM_TOOL,
    name: "record_leave",
    description: `Records someone else's absence as approved leave, such as a report who called in sick. Ask who, unless the user named them. Never for the user's own leave. ${HOW_TO_GIVE_DATES}`,
    input: recordInput,
    effect: "write",
    transactional: true,
    // Not employee_id, which may be any part of a name, and so beyond an erasure. The request says who.
    audited: ["request_id", "start", "end"],
    output: recordOutput,
    async preview(input, { user }) {
      const { employee, asked } = await read(input, user);
      const { leave, obstacle } = await planLeave(deps, employee, asked, user.today);
      if (obstacle) throw obstacle;
      const { start, end } = leave;
      return {
        description: `Record leave for ${employee.name} (${employee.id}): ${wordLeave(showLeave(leave))}. It counts as approved, and they will see that you recorded it.`,
        args: { employee_id: employee.id, leave_type: leave.leaveType, start, end },
      };
    },
    async run(input, { user }): Promise<Output> {
      const { employee, asked } = await read(input, user);
      const { id, plan } = await bookLeave(deps, employee, asked, user.today);
      return {
        request_id: id,
        status: "approved",
        ...showLeave(plan.leave),
        recorded_by: user.name,
        employee_id: employee.id,
        employee: employee.name,
      };
    },
    sameWhen: ({ employee_id, leave_type, start, end }) => [
      employee_id,
      nameKey(leave_type),
      start,
      end,
    ],
    stillStands: (first, { user }) => standsAsBooked(deps, first.request_id, user.today),
    render(result) {
      const lead = result.duplicate ? "You have already recorded this" : "Recorded";
      return `${lead} for ${escapeMarkdown(result.employee)} as **${result.request_id}**: ${escapeMarkdown(wordLeave(result))}. It is approved.`;
    },
  });
}
