import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { wordDate, wordRange } from "../../calendar/dates.js";
import { HALVES } from "../../calendar/work-week.js";
import type { Draw, Leave } from "../plan.js";
import {
  costOf,
  countDays,
  fromThousandths,
  type LeaveDay,
  type LeaveRequest,
  STATUSES,
  UNITS,
  wordAmount,
  wordCut,
} from "../request.js";

export const LIST_LIMIT = 50;

export const halfDaysView = z
  .array(z.object({ date: z.string(), part: z.enum(HALVES) }))
  .optional();

export const leaveView = z.object({
  leave_type: z.string(),
  start: z.string(),
  end: z.string(),
  half_days: halfDaysView,
  days: z.number(),
  hours: z.number().optional(),
});

export const requestView = leaveView.extend({
  request_id: z.string(),
  status: z.enum(STATUSES),
  reason: z.string().optional().describe("Why it was cancelled or cut short"),
});

export const drawsView = z.array(
  z.object({ year: z.int(), unit: z.enum(UNITS), cost: z.number(), left: z.number() }),
);

type LeaveView = z.infer<typeof leaveView>;
type RequestView = z.infer<typeof requestView>;
type HalfDaysView = z.infer<typeof halfDaysView>;

export function viewHalfDays(days: readonly LeaveDay[]): HalfDaysView {
  const halves = days.flatMap(({ date, part }) => (part ? { date, part } : []));
  return halves.length > 0 ? halves : undefined;
}

export function viewLeave(leave: Leave): LeaveView {
  return {
    leave_type: leave.leaveType,
    start: leave.start,
    end: leave.end,
    half_days: viewHalfDays(leave.days),
    days: countDays(leave.days),
    hours: leave.unit === "hours" ? fromThousandths(costOf(leave, "hours")) : undefined,
  };
}

export function viewRequest(request: LeaveRequest): RequestView {
  const { id, status } = request;
  return { request_id: id, status, ...viewLeave(request), reason: wordCut(request) };
}

export function viewDraws(draws: readonly Draw[]): z.infer<typeof drawsView> {
  return draws.map(({ balance: { year, unit, available }, cost }) => ({
    year,
    unit,
    cost: fromThousandths(cost),
    left: fromThousandths(available - cost),
  }));
}

export function wordDates({
  start,
  end,
  half_days,
}: Pick<LeaveView, "start" | "end" | "half_days">): string {
  const halves = half_days?.map(({ date, part }) =>
    start === end ? `${part} only` : `only the ${part} of ${wordDate(date)}`,
  );
  return wordRange({ start, end }) + (halves ? ` (${halves.join(", ")})` : "");
}

/** "2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026". */
export function wordLeave(leave: LeaveView): string {
  const hours = leave.hours === undefined ? "" : ` (${wordAmount(leave.hours, "hours")})`;
  return `${wordAmount(leave.days, "days")}${hours} of ${leave.leave_type}, ${wordDates(leave)}`;
}

export function wordDraws(draws: z.infer<typeof drawsView>): string {
  if (draws.length === 0) return "It is not taken from a balance.";
  const years = draws.map(
    ({ year, unit, cost, left }) =>
      `${wordAmount(cost, unit)} from ${year}, leaving ${wordAmount(left, unit)}`,
  );
  return `It takes ${years.join(", and ")}.`;
}

/** Like `wordLeave`, it ends without a full stop. */
export function wordRequest(request: RequestView): string {
  return [wordLeave(request), request.reason?.replace(/\.$/, "")].filter(Boolean).join(". ");
}

export function renderRequest(request: RequestView): string {
  return `${request.request_id}, **${request.status}**: ${escapeMarkdown(wordRequest(request))}`;
}

export function renderList(
  title: string,
  lines: readonly string[],
  more: boolean | undefined,
): string {
  const list = lines.map((line) => `- ${line}`).join("\n");
  return `${title}:\n\n${list}${more ? `\n\nOnly the first ${lines.length} are shown.` : ""}`;
}

/** The first `LIST_LIMIT` items, and `more: true` if there are others. */
export function firstPage<T>(items: readonly T[]): [T[], { more?: true }] {
  return [items.slice(0, LIST_LIMIT), items.length > LIST_LIMIT ? { more: true } : {}];
}
