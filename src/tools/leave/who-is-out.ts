import { z } from "zod";
import { addDays, type DateRange, wordRange } from "../../hr/calendar/dates.js";
import { recordOf, workWeekOf } from "../../hr/calendar/schedule.js";
import { readSpokenRange } from "../../hr/calendar/spoken-dates.js";
import type { LeaveParts } from "../../hr/leave/ports.js";
import { type Caller, defineTool, type Tool } from "../../runtime/tool.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { HOW_TO_GIVE_DATES, spokenDate } from "../calendar/inputs.js";
import { asApprover, TEAM_TOOL } from "./team.js";
import {
  firstPage,
  halfDaysView,
  LIST_LIMIT,
  renderList,
  viewHalfDays,
  wordDates,
} from "./views.js";

const input = z.strictObject({ start: spokenDate.optional(), end: spokenDate.optional() });

const output = z.object({
  scope: z.enum(["team", "company"]),
  start: z.string(),
  end: z.string(),
  out: z.array(
    z.object({ employee: z.string(), start: z.string(), end: z.string(), half_days: halfDaysView }),
  ),
  more: z.boolean().optional(),
});

export function whoIsOut(parts: LeaveParts): Tool {
  async function rangeOf(
    { start, end }: z.infer<typeof input>,
    { id, today }: Caller,
  ): Promise<DateRange> {
    const last = end ?? start ?? addDays(today, 6);
    return readSpokenRange(start ?? today, last, today, workWeekOf(await recordOf(parts, id)));
  }

  return defineTool({
    ...TEAM_TOOL,
    name: "who_is_out",
    description: `Shows who in the user's team is on approved leave; by default in the next 7 days. Gives no reasons. ${HOW_TO_GIVE_DATES}`,
    input,
    effect: "read",
    audited: ["start", "end"],
    output,
    async run(args, { user }): Promise<z.infer<typeof output>> {
      const range = await rangeOf(args, user);
      const approver = asApprover(user);
      const [page, more] = firstPage(
        await parts.requests.approvedWithin(approver, range, LIST_LIMIT + 1),
      );
      const out = page.map(({ employeeName, start, end, days }) => ({
        employee: employeeName,
        start,
        end,
        half_days: viewHalfDays(days),
      }));
      return { scope: approver.hr ? "company" : "team", ...range, out, ...more };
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
