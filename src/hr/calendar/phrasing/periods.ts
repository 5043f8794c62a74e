// The days that a question names, and those that a follow-up moves to.
import { type DateRange, lastDayOf } from "../../../common/dates.js";
import { latest } from "../../../common/text.js";
import type { Caller } from "../../../pipeline/tool.js";
import { recordOf } from "../../people/employee.js";
import { type CalendarDeps, workWeekOf } from "../schedule.js";
import { findDates } from "../spoken-dates.js";
import { monthsIn } from "../spoken-months.js";

/** The dates in the last line that has any, read by the caller's own work week. */
export async function datesSaid(
  deps: CalendarDeps,
  text: string,
  user: Caller,
): Promise<ReturnType<typeof findDates>> {
  const week = workWeekOf(await recordOf(deps, user.id));
  return latest(text, (line) => findDates(line, user.today, week));
}

/** Those dates, or else the whole of a month that is named. */
export async function periodSaid(
  deps: CalendarDeps,
  text: string,
  user: Caller,
): Promise<DateRange | undefined> {
  for (const line of text.split("\n").reverse()) {
    const dates = await datesSaid(deps, line, user);
    if (dates && "start" in dates) return dates;
    const [month] = monthsIn(line, user.today, 1);
    if (month) return { start: `${month}-01`, end: lastDayOf(month) };
  }
  return undefined;
}
