import { latest } from "../../../common/text.js";
import type { Caller } from "../../../pipeline/tool.js";
import { isTypoOf } from "../../../search/terms.js";
import { dateOf, type DateRange, monthNumberOf, yearOf } from "../../calendar/dates.js";
import { type CalendarDeps, recordOf, workWeekOf } from "../../calendar/schedule.js";
import { findDates } from "../../calendar/spoken-dates.js";
import { filled, type Filler } from "./filled.js";
import { monthsIn, yearIn } from "./periods.js";

/** Not "month" or "march", which are a slip away from ordinary words. */
const DATE_WORDS = `tomorrow monday tuesday wednesday thursday friday saturday january february
  september october november december`.split(/\s+/);

function mendDates(text: string): string {
  return text
    .replace(/\b(tomm?orr?ow|tmrw|tmr)\b/gi, "tomorrow")
    .replace(
      /[a-z]{5,}/gi,
      (word) => DATE_WORDS.find((known) => isTypoOf(word.toLowerCase(), known)) ?? word,
    );
}

/** The dates in the last line that has any, read by the caller's own work week. */
export async function datesSaid(
  deps: CalendarDeps,
  text: string,
  user: Caller,
): Promise<ReturnType<typeof findDates>> {
  const week = workWeekOf(await recordOf(deps, user.id));
  return latest(mendDates(text), (line) => findDates(line, user.today, week));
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
    const [named] = monthsIn(line, user.today, "future");
    if (named)
      return {
        start: dateOf(named.year, named.month, 1),
        end: dateOf(named.year, named.month + 1, 0),
      };
  }
  return undefined;
}

export const fillHolidays: Filler = ({ text, user: { today } }) => {
  const lastLine = text.split("\n").at(-1) ?? "";
  const yearOnly = yearIn(lastLine, today) && /\b(whole|all|entire)\b/i.test(lastLine);
  const [named] = yearOnly
    ? []
    : monthsIn(mendDates(text), today, /\b(were|was|did)\b/i.test(text) ? "past" : "future");
  if (named) return filled({ ...named });
  if (/\b(today|this week)\b/i.test(text) && !/\bnext\b/i.test(text))
    return filled({ month: monthNumberOf(today), year: yearOf(today) });
  const year = yearIn(text, today);
  const stillToCome =
    year === yearOf(today) && /\b(left|remain\w*|rest|next|upcoming|coming)\b/i.test(text);
  return filled({ year: stillToCome ? undefined : year });
};

export function fillWorkingDay(deps: CalendarDeps): Filler {
  return async ({ text, user }) => {
    const dates = await datesSaid(deps, text, user);
    if (dates && "problem" in dates) return { ask: dates.problem };
    return dates && dates.start === dates.end
      ? filled({ day: dates.start })
      : { ask: "Which day do you mean?" };
  };
}

export function fillAbsences(deps: CalendarDeps): Filler {
  return async ({ text, user }) =>
    filled({ ...(await periodSaid(deps, text.replace(/\bright now\b/gi, "today"), user)) });
}
