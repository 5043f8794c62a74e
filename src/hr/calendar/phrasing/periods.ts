// The days that a question names or points back to.
import { dateOf, type DateRange, lastDayOf, monthOf } from "../../../common/dates.js";
import { latest } from "../../../common/text.js";
import type { Caller, Utterance } from "../../../pipeline/tool.js";
import { lastLine } from "../../answers.js";
import { recordOf } from "../../people/employee.js";
import { type CalendarDeps, workWeekOf } from "../schedule.js";
import { findDates } from "../spoken-dates.js";
import { monthsIn } from "../spoken-months.js";

/** "Who was out in September?" is about the one just gone. */
const ASKS_OF_THE_PAST = /\b(?:who was|was any(?:one|body))\b(?! going| planning| due)/i;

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
    const [month] = monthsIn(line, user.today, ASKS_OF_THE_PAST.test(line) ? -1 : 1);
    if (month) return { start: `${month}-01`, end: lastDayOf(month) };
  }
  return undefined;
}

/** The days of the last answer, for a line that points at them: "who is out that day?" */
export function periodPointedAt({ text, earlier }: Utterance): DateRange | undefined {
  if (!/\b(?:then\W*$|th(?:at|ose) (?:day|date|time|period)s?\b)/.test(lastLine(text)))
    return undefined;
  return periodShown(earlier);
}

/** The one month that the last answer was about, or that holds its days. */
export function monthShown(earlier: Utterance["earlier"]): string | undefined {
  const days = monthListed(earlier) ?? periodShown(earlier);
  return days && monthOf(days.start) === monthOf(days.end) ? monthOf(days.start) : undefined;
}

/** After December's holidays, "the 31st" is in December. */
export function monthListed(earlier: Utterance["earlier"]): DateRange | undefined {
  const { name, args: { year, month } = {} } = earlier.at(-1) ?? {};
  return name === "get_holidays" && typeof year === "number" && typeof month === "number"
    ? { start: dateOf(year, month, 1), end: dateOf(year, month + 1, 0) }
    : undefined;
}

function periodShown(earlier: Utterance["earlier"]): DateRange | undefined {
  const { day, start = day, end = start } = earlier.at(-1)?.result ?? {};
  return typeof start === "string" && typeof end === "string" ? { start, end } : undefined;
}
