import { z } from "zod";
import type { Caller } from "../../../pipeline/tool.js";
import { spokenDate } from "../../calendar/inputs.js";
import { recordOf, workWeekOf } from "../../calendar/schedule.js";
import { readSpokenDate, readSpokenRange } from "../../calendar/spoken-dates.js";
import { HALVES } from "../../calendar/work-week.js";
import type { Employee } from "../../people/employee.js";
import { wordsInput } from "../../tickets/tools/inputs.js";
import type { LeaveAsked } from "../plan.js";
import type { LeaveDeps } from "../ports.js";

export const leaveType = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .describe("The kind of leave, as the user named it")
  .meta({ examples: ["Annual Leave"] });

// Small models copy the example when they lack an id, so it must be nobody's request.
export const requestId = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^LR-\d{4,9}$/, "That is not the id of a leave request. List the requests to find it")
  .meta({ examples: ["LR-0000"] });

export const note = wordsInput(0, 300);

export const leaveInput = z.strictObject({
  leave_type: leaveType,
  start: spokenDate.describe("First day off"),
  end: spokenDate.describe("Last day off; for one day, the same as start"),
  half_days: z
    .array(z.strictObject({ date: spokenDate, part: z.enum(HALVES) }))
    .max(62)
    .optional()
    .describe("Days on which only this part is taken off"),
  note: note.optional(),
});

export type LeaveInput = z.infer<typeof leaveInput>;

/** The caller's record, and what they ask for with its dates resolved. */
export async function readLeaveInput(
  deps: LeaveDeps,
  input: LeaveInput,
  { id, today }: Caller,
): Promise<{ employee: Employee; asked: LeaveAsked }> {
  const employee = await recordOf(deps, id);
  const week = workWeekOf(employee);
  const range = readSpokenRange(input.start, input.end, today, week);
  const halfDays = (input.half_days ?? []).map(({ date, part }) => ({
    date: readSpokenDate(date, today, week, range.start),
    part,
  }));
  return { employee, asked: { ...range, leaveType: input.leave_type, halfDays } };
}
