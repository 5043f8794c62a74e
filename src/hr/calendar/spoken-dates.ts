import { addDays, type DateRange, wordDate } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { exactly, type Reading, unreadable } from "./date-forms.js";
import { type Mention, mentionsIn } from "./date-mentions.js";
import { COUNT, countNamed, THROUGH } from "./date-words.js";
import { halvesWorked, MONDAY_TO_FRIDAY, type WorkWeek } from "./work-week.js";

const MAX_SENTENCE = 2000;
const DETAIL = ["weekday", "day", "month", "year"];

const HAS_GAPS =
  /\b(?:except|excluding|apart from|other than|but not|skip(?:ping)?|every|each|alternate)(?: for| on| other| the)* $/;
const NOT_UNBROKEN =
  "Those dates are not one unbroken period. Which first and last day do you mean?";

const LENGTH = String.raw`(?<!half |[./])\b(?<count>${COUNT})[ -](?:working |work |business )?(?<unit>day|week)s?\b`;
const LENGTH_BEFORE = String.raw`${LENGTH}(?:'? [a-z]+){0,6} $`;
const LENGTH_AFTER = String.raw`^(?:(?: [a-z]+){0,4},? for)? ${LENGTH}`;

/**
 * One date as people say it: "tomorrow", "next Friday", "9 Mar", "first Monday of March" or ISO.
 * Throws a `ToolError` that names the trouble if it is unreadable, ambiguous or impossible.
 * What it leaves out is filled in from `anchor` onwards.
 */
export function readSpokenDate(
  text: string,
  today: string,
  week = MONDAY_TO_FRIDAY,
  anchor = today,
): string {
  const mention = soleMention(text, today, week);
  if (mention.through) throw unreadable(`"${text}" is more than one day. Which day do you mean?`);
  return mention.from(anchor);
}

/** Each end fills in what the other leaves out: "24 Dec" to "5 Jan 2027". Either may be a week. */
export function readSpokenRange(
  start: string,
  end: string,
  today: string,
  week = MONDAY_TO_FRIDAY,
): DateRange {
  return span(soleMention(start, today, week), soleMention(end, today, week), today);
}

/**
 * The date or range in a sentence: "book 6-10 Nov", "next week", "3 days from 2 March".
 * Undefined when it has none. `problem` is a question to put to whoever wrote it.
 */
export function findDates(
  sentence: string,
  today: string,
  week = MONDAY_TO_FRIDAY,
): DateRange | { problem: string } | undefined {
  try {
    return rangeIn(sentence.slice(0, MAX_SENTENCE), today, week);
  } catch (error) {
    if (error instanceof ToolError) return { problem: error.message };
    throw error;
  }
}

function soleMention(text: string, today: string, week: WorkWeek): Mention {
  const { mentions, rest } = mentionsIn(text, today, week);
  const [only, other] = mentions;
  if (only && !other && /^(?:[ ,.]|on|of|the|(?:this|next|last) week)*$/.test(only.before + rest))
    return only;
  throw unreadable(`"${text}" cannot be read as a date. Which day do you mean?`);
}

/** True of "the 28th" and "3 March": the second then says which 28th. */
export function saysMore(last: Reading, first: Reading): boolean {
  return first.given !== "weekday" && DETAIL.indexOf(last.given) > DETAIL.indexOf(first.given);
}

export function span(
  first: Reading,
  last: Reading & Pick<Mention, "through">,
  today: string,
): DateRange {
  const endSaysMore = saysMore(last, first);
  const start = endSaysMore ? first.from(last.from(today), -1) : first.from(today);
  const end = last.through ?? last.from(endSaysMore ? today : start);
  if (end >= start) return { start, end };
  throw unreadable(
    `The end, ${wordDate(end)}, is before the start, ${wordDate(start)}. Which dates do you mean?`,
  );
}

function rangeIn(sentence: string, today: string, week: WorkWeek): DateRange | undefined {
  const { mentions, rest } = mentionsIn(sentence, today, week);
  const [first, second] = mentions.map((mention) => inItsTense(mention, today));
  if (!first) return undefined;
  // "The day after 25 Dec" holds a date that is not the one meant.
  if (/\b(?:before|after) $/.test(first.before)) throw unreadable("Which exact dates do you mean?");
  if (mentions.some(({ before }) => HAS_GAPS.test(before))) throw unreadable(NOT_UNBROKEN);
  if (!second) return fromOneMention(first, rest, today, week);

  const between = /\bbetween $/.test(first.before) && second.before === " and ";
  const through = new RegExp(
    String.raw`(?:^ ?-|\b(?:${THROUGH}|ending|end(?: date)?:?))(?: and including| on)? ?$`,
  );
  const isSpan = between || through.test(second.before);
  const range = isSpan ? span(first, second, today) : span(first, first, today);
  for (const mention of mentions.slice(isSpan ? 2 : 1)) {
    const date = mention.from(range.start);
    // A day inside the range only says more about it, such as that it is a half day.
    if (date >= range.start && date <= range.end) continue;
    const adjoins = date > range.end && date <= nextWorkday(range.end, week);
    if (!adjoins || !/^[ ,]*(?:and |& )?$/.test(mention.before)) throw unreadable(NOT_UNBROKEN);
    range.end = mention.through ?? date;
  }
  return range;
}

function fromOneMention(mention: Mention, rest: string, today: string, week: WorkWeek): DateRange {
  if (/\bsince $/.test(mention.before))
    return span(exactly(mention.from(today, -1)), exactly(today), today);
  const range = span(mention, mention, today);
  if (/\b(?:till?|until|through) $/.test(mention.before) && range.end >= today)
    return { ...range, start: today };
  const length =
    new RegExp(LENGTH_BEFORE).exec(mention.before) ?? new RegExp(LENGTH_AFTER).exec(rest);
  const { count, unit } = length?.groups ?? {};
  if (!count) return range;
  const { start } = range;
  if (unit === "week") return { start, end: addDays(start, countNamed(count) * 7 - 1) };
  if (mention.through && !/\b(?:from|starting|beginning) $/.test(mention.before)) {
    throw unreadable("Which days of that week do you mean?");
  }
  if (countNamed(count) <= 1) return { start, end: start };
  let end = addDays(start, -1);
  for (let left = countNamed(count); left > 0; left--) end = nextWorkday(end, week);
  return { start, end };
}

function nextWorkday(after: string, week: WorkWeek): string {
  const date = addDays(after, 1);
  return halvesWorked(week, date).length > 0 ? date : nextWorkday(date, week);
}

/** "I was sick on Monday" is the Monday just gone. */
function inItsTense(mention: Mention, today: string): Mention {
  return mention.given === "weekday" &&
    /\b(?:(?:was|were) (?:off|out|away|absent|sick|ill|on leave)|took)\b/.test(mention.before)
    ? { ...mention, ...exactly(mention.from(today, -1)) }
    : mention;
}
