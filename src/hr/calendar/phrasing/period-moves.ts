// The days that a follow-up moves to from those that were shown.
import {
  addDays,
  addMonths,
  type DateRange,
  dayOf,
  daysBetween,
  lastDayOf,
  monthOf,
  monthNumberOf,
  weekdayOnOrAfter,
  yearOf,
} from "../../../common/dates.js";
import { lastLine, linesIn } from "../../answers.js";
import { type Mention, mentionsIn, startOfWeek, workedInWeek } from "../date-mentions.js";
import { MONTH, THROUGH, WEEKDAY, weekdayNamed } from "../date-words.js";
import { monthsIn } from "../spoken-months.js";
import { type Step, stepIn } from "../spoken-steps.js";
import type { WorkWeek } from "../work-week.js";

const ACROSS_MONTHS = 20;
const SAME_WEEK = /\b(?:that|the|that same|the same|same) week\b(?! (?:after|before|of))/;
/** A step, though "next week" alone is counted from today. */
const FROM_THAT = /\bnext \w+ (?:of|to|from) (?:that|it)\b/;
const OWN_PERIOD = new RegExp(String.raw`\b(?:week|month|${MONTH})\b`);
const JOINS = new RegExp(`^ ?(?:${THROUGH}|(?<and>and)) ?$`);
const WHOLE = /\b(?:(?:whole|entire|full|all|rest)(?: of)?(?: the| that)?|that) (week|month)\b/;
const NEW_END =
  /\b(?:through|thru|till?|until|up to|(?:end|stop|finish)\w* (?:on|at)|(?:widen|extend|stretch|expand|run|out)\b.* to)(?: to)?(?: that| the)? $/;
const NEW_START = /\b(?:from|start\w*(?: on| at)?) @(?! to)|@ onwards?\b/;

const dayAlone = (day: string): DateRange => ({ start: day, end: day });

/**
 * The days that the last line reaches from those `shown`, by a step, a new end or a day beside them.
 * Undefined if it does none of these, though it may name dates of its own.
 */
export function periodFrom(
  shown: DateRange,
  text: string,
  today: string,
  week: WorkWeek,
  { widens = false } = {},
): DateRange | undefined {
  const line = lastLine(text)
    .replace(FROM_THAT, "")
    .replace(/^(\D*\b\d\d?)(?=\W*$)/, "$1th");
  const { mentions, rest } = mentionsIn(line.replace(SAME_WEEK, ""), today, week);
  const [first, second, third] = mentions;
  const step = stepIn(text, 1);
  if (step && mentions.every(({ given }) => given === "weekday")) {
    const unit = step.unit ?? unitOf(shown, text);
    const day = moved(step.count > 0 && unit !== "week" ? shown.end : shown.start, {
      ...step,
      unit,
    });
    // "A week later" is the same day of it, and "the week after" is all of it.
    const isWhole =
      shown.start !== shown.end || (widens && !/\b(?:same|later|earlier)\b/.test(line));
    return unit === "year"
      ? both(shown, { ...step, unit })
      : isWhole
        ? around(day, unit, week)
        : dayAlone(day);
  }
  if (/\bsame (?:days?|dates?)\b/.test(line)) return sameDays(shown, line, today);
  if (!first) {
    const unit = widens && WHOLE.exec(line)?.[1];
    return unit ? around(shown.start, unit, week) : undefined;
  }
  const joint = second && JOINS.exec(second.before);
  if (third || joint === null) return undefined;

  const isBare =
    mentions.every(({ given }) => given === "weekday" || given === "day") &&
    !OWN_PERIOD.test(first.before + rest);
  const near = (): string =>
    first.given === "weekday" && SAME_WEEK.test(line)
      ? first.from(startOfWeek(shown.start, week))
      : dayNear(first, shown, today);
  const day = isBare ? near() : first.from(today);
  if (second) {
    const end = isBare ? second.from(day) : undefined;
    return end && (!joint?.groups?.and || end === addDays(day, 1))
      ? { start: day, end }
      : undefined;
  }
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

/** The whole week or month that holds a day. For another unit, just the day. */
function around(day: string, unit: string, week: WorkWeek): DateRange {
  if (unit === "month") return { start: `${monthOf(day)}-01`, end: lastDayOf(monthOf(day)) };
  const days = unit === "week" ? workedInWeek(day, week) : [];
  return { start: days[0] ?? day, end: days.at(-1) ?? day };
}

const both = ({ start, end }: DateRange, step: Step): DateRange => ({
  start: moved(start, step),
  end: moved(end, step),
});

/** "The same day next week" and "the same dates in December". */
function sameDays(shown: DateRange, line: string, today: string): DateRange | undefined {
  const [, side, unit] = /\b(next|last) (week|month|year)\b/.exec(line) ?? [];
  if (unit) return both(shown, { count: side === "next" ? 1 : -1, unit });
  const [month] = monthsIn(line, today, 1);
  const placeOf = (date: string): number => 12 * yearOf(date) + monthNumberOf(date);
  return month
    ? both(shown, { count: placeOf(month) - placeOf(shown.start), unit: "month" })
    : undefined;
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
