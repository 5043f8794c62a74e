import { ToolError } from "../../runtime/result.js";
import { wordDate } from "../calendar/dates.js";
import type { ScheduledDay } from "../calendar/schedule.js";
import type { Half } from "../calendar/work-week.js";
import type { LeaveDay } from "./request.js";

/** `part` is the half that is taken off. */
export interface HalfDay {
  date: string;
  part: Half;
}

/** The halves that are both asked for and worked, so a half day on a holiday changes nothing. */
export function chargedDays(
  schedule: readonly ScheduledDay[],
  halfDays: readonly HalfDay[],
): LeaveDay[] {
  const stray = halfDays.find((half) => !schedule.some(({ date }) => date === half.date));
  if (stray) {
    throw new ToolError(
      "invalid_arguments",
      `The half day on ${wordDate(stray.date)} is outside the dates of the leave.`,
      "Every half day must fall between start and end.",
    );
  }
  return schedule.flatMap(({ date, worked }) => {
    const asked = halfDays.filter((half) => half.date === date).map(({ part }) => part);
    const [part, other] = worked.filter((half) => asked.length === 0 || asked.includes(half));
    if (!part) return [];
    return other ? { date } : { date, part };
  });
}
