import { z } from "zod";
import { wordDate, wordRange } from "../../../common/dates.js";
import { escapeMarkdown } from "../../../common/text.js";
import { HALVES } from "../../calendar/work-week.js";
import { idInput, spokenDate, wordsInput } from "../../inputs.js";
import type { Draw } from "../account.js";
import { countDays, halfDaysOf, type LeaveDay } from "../days.js";
import {
  costOf,
  fromThousandths,
  type Leave,
  type LeaveRequest,
  STATUSES,
  UNITS,
  wordAmount,
  wordCut,
} from "../request.js";

export const leaveType = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .describe("The kind of leave, as the user named it")
  .meta({ examples: ["Annual Leave"] });

export const requestId = idInput(
  /^LR-\d{4,9}$/,
  "LR-0000",
  "That is not the id of a leave request. List the requests to find it",
);

export const note = wordsInput(0, 300);

export const halfDaysInput = z
  .array(z.strictObject({ date: spokenDate, part: z.enum(HALVES) }))
  .max(62)
  .optional();

export const TEAM_TOOL = { group: "team", roles: ["manager", "hr"] };

export const LIST_LIMIT = 50;

export const halfDaysOutput = z
  .array(z.object({ date: z.string(), part: z.enum(HALVES) }))
  .optional();

export const leaveOutput = z.object({
  leave_type: z.string(),
  start: z.string(),
  end: z.string(),
  half_days: halfDaysOutput,
  days: z.number(),
  hours: z.number().optional(),
});

export const requestOutput = leaveOutput.extend({
  request_id: z.string(),
  status: z.enum(STATUSES),
  reason: z.string().optional().describe("Why it was cancelled or cut short"),
  recorded_by: z.string().optional().describe("Who entered it for the employee"),
  change: leaveOutput
    .extend({ status: z.enum(["pending", "rejected"]) })
    .optional()
    .describe("Other dates that were asked for. The request's own still stand"),
});

export const drawsOutput = z.array(
  z.object({ year: z.int(), unit: z.enum(UNITS), cost: z.number(), left: z.number() }),
);

type LeaveOutput = z.output<typeof leaveOutput>;
export type RequestOutput = z.output<typeof requestOutput>;
type HalfDaysOutput = z.output<typeof halfDaysOutput>;

export function showHalfDays(days: readonly LeaveDay[]): HalfDaysOutput {
  const halves = halfDaysOf(days);
  return halves.length > 0 ? halves : undefined;
}

export function showLeave(leave: Leave): LeaveOutput {
  return {
    leave_type: leave.leaveType,
    start: leave.start,
    end: leave.end,
    half_days: showHalfDays(leave.days),
    days: countDays(leave.days),
    hours: leave.unit === "hours" ? fromThousandths(costOf(leave, "hours")) : undefined,
  };
}

export function showRequest(request: LeaveRequest): RequestOutput {
  const { id, status, change } = request;
  return {
    request_id: id,
    status,
    ...showLeave(request),
    reason: wordCut(request),
    recorded_by: request.enteredBy ?? undefined,
    change: change ? { ...showLeave({ ...request, ...change }), status: change.status } : undefined,
  };
}

export function showDraws(draws: readonly Draw[]): z.output<typeof drawsOutput> {
  return draws.map(({ balance: { year, unit, available }, cost }) => ({
    year,
    unit,
    cost: fromThousandths(cost),
    left: fromThousandths(available - cost),
  }));
}

export function wordDates(leave: Pick<LeaveOutput, "start" | "end" | "half_days">): string {
  const halves = leave.half_days?.map(({ date, part }) =>
    leave.start === leave.end ? `${part} only` : `only the ${part} of ${wordDate(date)}`,
  );
  return wordRange(leave) + (halves ? ` (${halves.join(", ")})` : "");
}

/** "2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026". */
export function wordLeave(leave: LeaveOutput): string {
  const hours = leave.hours === undefined ? "" : ` (${wordAmount(leave.hours, "hours")})`;
  return `${wordAmount(leave.days, "days")}${hours} of ${leave.leave_type}, ${wordDates(leave)}`;
}

export function wordDraws(draws: z.output<typeof drawsOutput>): string {
  if (draws.length === 0) return "It is not taken from a balance.";
  const years = draws.map(
    ({ year, unit, cost, left }) =>
      `${wordAmount(cost, unit)} from ${year}, leaving ${wordAmount(left, unit)}`,
  );
  return `It takes ${years.join(", and ")}.`;
}

/** Like `wordLeave`, it ends without a full stop. */
export function wordRequest(request: RequestOutput): string {
  const { reason, recorded_by, change } = request;
  const sentences = [
    wordLeave(request),
    reason?.replace(/\.$/, ""),
    recorded_by && `Recorded by ${recorded_by}`,
    change &&
      `A change to ${wordDates(change)} ${change.status === "pending" ? "is waiting for approval" : "was rejected"}`,
  ];
  return sentences.filter(Boolean).join(". ");
}

export function renderRequest(request: RequestOutput): string {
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
