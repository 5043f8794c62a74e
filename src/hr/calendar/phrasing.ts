import { type DateRange, lastDayOf } from "../../common/dates.js";
import { latest } from "../../common/text.js";
import type { Caller } from "../../pipeline/tool.js";
import { recordOf } from "../people/employee.js";
import type { Phrasebook } from "../phrasing.js";
import { asksIfWorking, fillWorkingDay, reviseWorkingDay } from "./day-questions.js";
import { answerHolidays } from "./holiday-answers.js";
import { fillHolidays, reviseHolidays } from "./holiday-questions.js";
import { type CalendarDeps, workWeekOf } from "./schedule.js";
import { findDates } from "./spoken-dates.js";
import { monthsIn } from "./spoken-months.js";

export function phrasebook(deps: CalendarDeps): Phrasebook {
  return {
    get_holidays: {
      title: "list company holidays",
      fill: (said) => fillHolidays(deps, said),
      revise: (said, draft) => reviseHolidays(deps, said, draft),
      leadsTo: (line) => (asksIfWorking(line) ? "is_working_day" : undefined),
      answer: answerHolidays,
      perItem: true,
    },
    is_working_day: {
      title: "say whether a date is a working day",
      fill: (said) => fillWorkingDay(deps, said),
      revise: (said, draft) => reviseWorkingDay(deps, said, draft),
      perItem: true,
    },
  };
}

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
