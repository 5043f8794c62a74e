import { ToolError } from "../../pipeline/result.js";
import { type DateRange, datesIn, wordDate } from "../calendar/dates.js";
import { halvesOff, type Holiday } from "../calendar/holidays.js";
import { type Half, HALVES } from "../calendar/work-week.js";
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
    return dayOf(
      date,
      worked(date).filter((half) => asked.length === 0 || asked.includes(half)),
    );
  });
}

/** What is left to charge. Of a day with a half-day holiday, that is the other half. */
export function lessHolidays(
  days: readonly LeaveDay[],
  holidayOn: (date: string) => Holiday | undefined,
): LeaveDay[] {
  return less(days, (date) => halvesOff(holidayOn(date)));
}

/** Two requests may meet on a holiday. Only one claims it, lest both be charged if it is dropped. */
export function lessClaimed(days: readonly LeaveDay[], claimed: readonly LeaveDay[]): LeaveDay[] {
  return less(days, (date) => claimed.filter((day) => day.date === date).flatMap(halvesOf));
}

function less(days: readonly LeaveDay[], free: (date: string) => readonly Half[]): LeaveDay[] {
  return days.flatMap((day) => {
    const gone = free(day.date);
    return dayOf(
      day.date,
      halvesOf(day).filter((half) => !gone.includes(half)),
    );
  });
}

const halvesOf = ({ part }: LeaveDay): readonly Half[] => (part ? [part] : HALVES);

function dayOf(date: string, [part, other]: readonly Half[]): LeaveDay[] {
  if (!part) return [];
  return [other ? { date } : { date, part }];
}
