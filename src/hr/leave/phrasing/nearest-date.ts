// "Tuesday" or "the 23rd", said of a draft, is the one near the draft and not the one near today.
import { addDays, type DateRange, dayOf, daysBetween, monthOf } from "../../../common/dates.js";
import { unreadable } from "../../calendar/date-forms.js";
import { type Mention, startOfWeek } from "../../calendar/date-mentions.js";
import type { Role } from "./date-roles.js";
import { addWorkdays, isIn, type Workdays } from "./draft.js";
import { attempt } from "./questions.js";

const FAR = 50;
const LATER = /\b(push|postpone|delay|later|extend)\b/;

/** How unlikely it is that a bare weekday or day of the month means `date`. */
function oddness(
  date: string,
  { given, before }: Mention,
  role: Role,
  near: DateRange,
  workdays: Workdays,
): number {
  const { start, end } = near;
  const from = (other: string): number => Math.abs(daysBetween(other, date));
  const unlikely = (...reasons: boolean[]): number => FAR * reasons.filter(Boolean).length;
  const passed = unlikely(date < workdays.today && start >= workdays.today);
  if (role === "start") return passed + from(start);
  if (role === "back") return unlikely(date <= start) + from(addDays(end, 1));
  if (role === "end")
    return (
      from(end) +
      unlikely(
        date < start,
        date <= end && LATER.test(before),
        date > end && /short|cut|trim|only|just/.test(before),
      )
    );
  if (role === "add" && date === addWorkdays(end, 1, workdays)) return 0.5;
  if (isIn(near, date)) return unlikely(role === "move" && date === start);
  const distance = Math.min(from(start), from(end));
  // "Friday instead" of a Monday is in the same week, and "the 28th instead" of the 5th in the same month.
  const strays =
    given === "weekday"
      ? date < startOfWeek(start, workdays.week) && !/bring|prepone|earlier/.test(before)
      : distance > (date < start ? 5 : 10) &&
        ![start, end].some((other) => other.slice(0, 7) === date.slice(0, 7));
  return 2 * passed + distance + unlikely(strays, date < start && LATER.test(before));
}

export function dateNear(
  mention: Mention,
  role: Role,
  near: DateRange,
  workdays: Workdays,
): string {
  const { today } = workdays;
  if (mention.given === "year") return mention.from(today);
  if (mention.given === "month") return mention.from([today, addDays(near.start, -120)].sort()[1]!);
  const anchors = [
    [addDays(near.start, -1), -1],
    [near.start, 1],
    [near.end, -1],
    [addDays(near.end, 1), 1],
  ] as const;
  const dates = anchors.flatMap(([anchor, direction]) => {
    const date = attempt(() => mention.from(anchor, direction));
    return typeof date === "string" ? date : [];
  });
  const odd = (date: string): number => oddness(date, mention, role, near, workdays);
  return dates.sort((a, b) => odd(a) - odd(b))[0] ?? mention.from(near.start);
}

/** After an answer about a month still to come, "the 12th" is in that month. */
export function dateInMonthShown(
  mention: Mention,
  { today, monthShown }: Workdays,
): string | undefined {
  if (mention.given !== "day" || !monthShown || monthShown <= monthOf(today)) return undefined;
  const date = attempt(() => mention.from(`${monthShown}-01`));
  // The weekday of "Monday the 12th" may show that another month is meant.
  if (typeof date !== "string") return undefined;
  if (monthOf(date) !== monthShown)
    throw unreadable(`That month has no day ${dayOf(date)}. Which dates do you mean?`);
  return date;
}
