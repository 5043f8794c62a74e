import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import { workWeekOf } from "../../calendar/schedule.js";
import { readSpokenDate, readSpokenRange } from "../../calendar/spoken-dates.js";
import { HALVES } from "../../calendar/work-week.js";
import { HOW_TO_GIVE_DATES, spokenDate } from "../../inputs.js";
import { type Employee, nameKey, recordOf } from "../../people/employee.js";
import { bookLeave, standsAsBooked } from "../booking.js";
import { approverOf } from "../decisions.js";
import { wordHolidays } from "../obstacles.js";
import { type LeaveAsked, planLeave } from "../plan.js";
import type { LeaveDeps } from "../store.js";
import {
  drawsOutput,
  halfDaysInput,
  leaveOutput,
  leaveType,
  note,
  requestOutput,
  showDraws,
  showLeave,
  wordDraws,
  wordLeave,
} from "./views.js";

const leaveInput = z.strictObject({
  leave_type: leaveType,
  start: spokenDate.describe("First day off"),
  end: spokenDate.describe("Last day off; for one day, the same as start"),
  half_days: halfDaysInput.describe("Days on which only this part is taken off"),
  note: note.optional(),
});

/** The caller's record, and what they ask for with its dates resolved. */
async function readLeaveInput(
  deps: LeaveDeps,
  input: z.output<typeof leaveInput>,
  { id, today }: Caller,
): Promise<{ employee: Employee; asked: LeaveAsked }> {
  const employee = await recordOf(deps, id);
  const week = workWeekOf(employee);
  const range = readSpokenRange(input.start, input.end, today, week);
  const halfDays = (input.half_days ?? []).map(({ date, part }) => ({
    date: readSpokenDate(date, today, week, range.start),
    part,
  }));
  return { employee, asked: { ...range, leaveType: input.leave_type, halfDays, note: input.note } };
}

const previewOutput = leaveOutput.extend({
  holidays: z.array(
    z.object({ date: z.string(), name: z.string(), half: z.enum(HALVES).optional() }),
  ),
  balances: drawsOutput,
  can_request: z.boolean(),
  problem: z.string().optional(),
});

export function previewLeave(
  deps: LeaveDeps,
): Tool<"preview_leave", z.output<typeof previewOutput>> {
  return defineTool({
    name: "preview_leave",
    description: `Counts the days that leave would cost, for a what-if question. Books nothing: to book, call request_leave directly. ${HOW_TO_GIVE_DATES}`,
    input: leaveInput,
    effect: "read",
    group: "leave",
    audited: ["start", "end"],
    output: previewOutput,
    async run(input, { user }) {
      const { employee, asked } = await readLeaveInput(deps, input, user);
      const { leave, holidays, draws, obstacle } = await planLeave(
        deps,
        employee,
        asked,
        user.today,
      );
      return {
        ...showLeave(leave),
        holidays,
        balances: obstacle ? [] : showDraws(draws),
        can_request: !obstacle,
        problem: obstacle?.message,
      };
    },
    render(preview) {
      const holidays = wordHolidays(preview.holidays);
      const sentences = [
        `That is ${wordLeave(preview)}${holidays && `, not counting ${holidays}`}.`,
        preview.problem ?? `${wordDraws(preview.balances)} Nothing is booked yet.`,
      ];
      return escapeMarkdown(sentences.join(" "));
    },
  });
}

const bookingOutput = requestOutput.extend({
  balances: drawsOutput,
  approver: z.string(),
  duplicate: z.boolean().optional(),
});

export function requestLeave(
  deps: LeaveDeps,
): Tool<"request_leave", z.output<typeof bookingOutput>> {
  return defineTool({
    name: "request_leave",
    description: `Books leave, pending approval. Use when the employee wants to take, book or apply for time off, not to ask what it would cost. ${HOW_TO_GIVE_DATES}`,
    input: leaveInput,
    effect: "write",
    transactional: true,
    group: "leave",
    audited: ["start", "end"],
    output: bookingOutput,
    async preview(input, { user }) {
      const { employee, asked } = await readLeaveInput(deps, input, user);
      const { leave, draws, obstacle } = await planLeave(deps, employee, asked, user.today);
      if (obstacle) throw obstacle;
      const { start, end, halfDays } = asked;
      const note = input.note ? `, with your note "${input.note}"` : "";
      return {
        description: `Request ${wordLeave(showLeave(leave))}. ${wordDraws(showDraws(draws))} It goes to ${await approverOf(deps, employee)} for approval${note}.`,
        args: {
          ...input,
          leave_type: leave.leaveType,
          start,
          end,
          ...(input.half_days && { half_days: [...halfDays] }),
        },
      };
    },
    async run(input, { user }): Promise<z.output<typeof bookingOutput>> {
      const { employee, asked } = await readLeaveInput(deps, input, user);
      const { id, plan } = await bookLeave(deps, employee, asked, user.today);
      return {
        request_id: id,
        status: "pending",
        ...showLeave(plan.leave),
        balances: showDraws(plan.draws),
        approver: await approverOf(deps, employee),
      };
    },
    sameWhen: ({ leave_type, start, end, half_days = [] }) => [
      nameKey(leave_type),
      start,
      end,
      half_days,
    ],
    stillStands: (first, { user }) => standsAsBooked(deps, first.request_id, user.today),
    render(request) {
      const leave = escapeMarkdown(wordLeave(request));
      if (request.duplicate)
        return `You have already asked for this, as **${request.request_id}**: ${leave}.`;
      return `Requested as **${request.request_id}**: ${leave}. ${wordDraws(request.balances)} It is pending with ${escapeMarkdown(request.approver)}.`;
    },
  });
}
