// The days that a question names, and those that a follow-up moves to.
import {
  addDays,
  addMonths,
  type DateRange,
  dayOf,
  daysBetween,
  lastDayOf,
  monthOf,
  weekdayOnOrAfter,
} from "../../../common/dates.js";
import { latest } from "../../../common/text.js";
import type { Caller } from "../../../pipeline/tool.js";
import { lastLine, linesIn } from "../../answers.js";
import { recordOf } from "../../people/employee.js";
import { type Mention, mentionsIn, startOfWeek, workedInWeek } from "../date-mentions.js";
import { MONTH, THROUGH, WEEKDAY, weekdayNamed } from "../date-words.js";
import { type CalendarDeps, workWeekOf } from "../schedule.js";
import { findDates } from "../spoken-dates.js";
import { monthsIn } from "../spoken-months.js";
import { type Step, stepIn } from "../spoken-steps.js";
import type { WorkWeek } from "../work-week.js";

const ACROSS_MONTHS = 20;
const SAME_WEEK = /\b(?:that|the|that same|the same|same) week\b(?! (?:after|before|of))/;
/** A step, though "next week" alone is counted from today. */
const FROM_THAT = /\bnext \w+ (?:of|to|from) (?:that|it)\b/;
const OWN_PERIOD = new RegExp(String.raw`\b(?:week|month|${MONTH})\b`);
const TO = new RegExp(`^ ?${THROUGH} ?$`);
const NEW_END =
  /\b(?:through|thru|till?|until|up to|(?:end|stop|finish)\w* (?:on|at)|(?:widen|extend|stretch|expand|run|out)\b.* to)(?: to)? $/;
const NEW_START = /\b(?:from|start\w*(?: on| at)?) @(?! to)|@ onwards?\b/;

const dayAlone = (day: string): DateRange => ({ start: day, end: day });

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

/**
 * The days that the last line reaches from those `shown`, by a step, a new end or a day beside them.
 * Undefined if it does none of these, though it may name dates of its own.
 */
export function periodFrom(
  shown: DateRange,
  text: string,
  today: string,
  week: WorkWeek,
): DateRange | undefined {
  const line = lastLine(text)
    .replace(FROM_THAT, "")
    .replace(/^(\D*\b\d\d?)(?=\W*$)/, "$1th");
  const { mentions, rest } = mentionsIn(line.replace(SAME_WEEK, ""), today, week);
  const [first, second, third] = mentions;
  const step = stepIn(text, 1);
  if (step && mentions.every(({ given }) => given === "weekday"))
    return stepped(shown, { ...step, unit: step.unit ?? unitOf(shown, text) }, week);
  if (!first || third || (second && !TO.test(second.before))) return undefined;

  const isBare =
    mentions.every(({ given }) => given === "weekday" || given === "day") &&
    !OWN_PERIOD.test(first.before + rest);
  const near = (): string =>
    first.given === "weekday" && SAME_WEEK.test(line)
      ? first.from(startOfWeek(shown.start, week))
      : dayNear(first, shown, today);
  const day = isBare ? near() : first.from(today);
  if (second) return isBare ? { start: day, end: second.from(day) } : undefined;
  const end = first.through ?? day;
  if (NEW_END.test(first.before) && end > shown.start) return { start: shown.start, end };
  if (NEW_START.test(`${first.before}@${rest}`) && day < shown.end) return { ...shown, start: day };
  return isBare ? dayAlone(day) : undefined;
}

/** What "the one after" counts in. After "this Saturday", it is a Saturday too. */
function unitOf({ start, end }: DateRange, text: string): string {
  if (start !== end) return daysBetween(start, end) > ACROSS_MONTHS ? "month" : "week";
  const asked = linesIn(text).findLast((said) => !stepIn(said, 1)) ?? "";
  const isWeekly = /\bone\b/.test(lastLine(text)) && !/\d/.test(asked);
  return (isWeekly && new RegExp(String.raw`\b${WEEKDAY}\b`).exec(asked)?.[0]) || "day";
}

/** A day stays a day. A longer period becomes the whole week or month that the step reaches. */
function stepped({ start, end }: DateRange, step: Step, week: WorkWeek): DateRange {
  const day = moved(step.count > 0 ? end : start, step);
  if (start === end) return dayAlone(day);
  if (step.unit === "year") return { start: moved(start, step), end: moved(end, step) };
  if (step.unit === "month") return { start: `${monthOf(day)}-01`, end: lastDayOf(monthOf(day)) };
  if (step.unit !== "week") return dayAlone(day);
  const days = workedInWeek(daysBetween(start, end) < 7 ? moved(start, step) : day, week);
  return { start: days[0] ?? day, end: days.at(-1) ?? day };
}

export function moved(day: string, { count, unit = "day" }: Step): string {
  if (unit === "day" || unit === "week") return addDays(day, count * (unit === "week" ? 7 : 1));
  if (unit === "month" || unit === "year") {
    const month = addMonths(monthOf(day), count * (unit === "year" ? 12 : 1));
    return [month + day.slice(7), lastDayOf(month)].sort()[0]!;
  }
  const first = weekdayOnOrAfter(addDays(day, count > 0 ? 1 : -7), weekdayNamed(unit));
  return addDays(first, 7 * (count - Math.sign(count)));
}

/** "And Thursday?" and "the 10th?" mean those beside the days shown, not the next from today. */
function dayNear(mention: Mention, { start, end }: DateRange, today: string): string {
  if (mention.given === "weekday") {
    const earliest = start === end ? addDays(start, -3) : start;
    return mention.from(start >= today && earliest < today ? today : earliest);
  }
  const within = mention.from(start);
  if (within <= end) return within;
  // "The 1st" after the 31st is in the next month.
  const gap = dayOf(within) - dayOf(end);
  const month = addMonths(monthOf(end), Math.abs(gap) > ACROSS_MONTHS ? -Math.sign(gap) : 0);
  return mention.from(`${month}-01`);
}
