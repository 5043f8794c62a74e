import { ToolError } from "../../runtime/result.js";
import { type DateRange, datesIn, wordDate } from "../calendar/dates.js";
import type { Half } from "../calendar/work-week.js";
import type { LeaveDay } from "./request.js";

/** `part` is the half that is taken off. */
export interface HalfDay {
  date: string;
  part: Half;
}

/** The halves that are both asked for and usually worked, so a half day on a Sunday changes nothing. */
export function claimedDays(
  range: DateRange,
  halfDays: readonly HalfDay[],
  worked: (date: string) => readonly Half[],
): LeaveDay[] {
  const stray = halfDays.find(({ date }) => date < range.start || date > range.end);
  if (stray) {
    throw new ToolError(
      "invalid_arguments",
      `The half day on ${wordDate(stray.date)} is outside the dates of the leave.`,
      "Every half day must fall between start and end.",
    );
  }
  return datesIn(range).flatMap((date) => {
    const asked = halfDays.filter((half) => half.date === date).map(({ part }) => part);
    const [part, other] = worked(date).filter((half) => asked.length === 0 || asked.includes(half));
    if (!part) return [];
    return other ? { date } : { date, part };
  });
}
