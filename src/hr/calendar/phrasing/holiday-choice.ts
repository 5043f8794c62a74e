// Which of the listed holidays a conversation is about.
import {
  addDays,
  type DateRange,
  lastDayOf,
  weekdayOnOrAfter,
  yearOf,
} from "../../../common/dates.js";
import { linesIn } from "../../answers.js";
import { shiftOf } from "../date-forms.js";
import { countNamed, nthNamed } from "../date-words.js";
import { holidaysNamed } from "./holiday-names.js";
import type { Holiday } from "../holidays.js";
import { findDates } from "../spoken-dates.js";
import { monthsIn, yearIn } from "../spoken-months.js";
import { stepIn } from "../spoken-steps.js";

export const HOW_MANY =
  /\b(?:how many|number of|count)\b(?! (?:more )?(?:days|weeks|sleeps) (?:left )?(?:un|til|to|before|away|is|from))/;
export const STILL_TO_COME = /\b(?:left|remain\w*|rest of|upcoming|coming|still|more)\b/;
export const LAST_ONE =
  /\b(?:last|previous|final|most recent) (?:(?:public|company|bank|office) )?(?:holiday|one|day off)\b/;
/** "Which have we had so far?" */
export const GONE_BY =
  /^(?!.*\b(?:left|remain\w*|next)\b).*(?:\b(?:have|has) (?:we|i|there) (?:already )?(?:had|been)\b|\b(?:have|has|already) (?:passed|gone)\b|\b(?:past|previous|earlier) (?:\w+ )?holidays\b|\bholidays so far\b)/;
const ONE = String.raw`(?:(?!weeks?\b|months?\b|years?\b)[a-z]+ ){0,3}?(?:holiday|hol|day off|off day|break|one|festival|closure)\b`;
const NEXT_ONE = new RegExp(
  String.raw`\b(?:next|nearest|upcoming|coming|closest|soonest) ${ONE}|\b(?:holiday|one)\b.* (?:next|coming up)\W*$|^(?=.*\bwhen\b)(?!.*\bholidays\b).*\bnext\b(?! week| month| year)`,
);
const NEXT_FEW = /\bnext ([2-9]|two|three|four|five|six)\b(?! (?:days|weeks|months|years))/;
const NTH_ONE = /\b(first|second|third) (?:\w+ )?(?:holiday|one)\b/;
const ASKS_FOR_LIST = /\b(?:holidays|all|list|ones|they|them|others|rest)\b/;

/** Whether a line picks holidays out by their place. */
export const picksOne = (line: string): boolean =>
  [NEXT_ONE, NEXT_FEW, NTH_ONE, LAST_ONE].some((pattern) => pattern.test(line));

/** Whether "the last holiday" is the one just gone, and not the last of a period. */
export const meansLatest = (line: string): boolean =>
  LAST_ONE.test(line) &&
  (/\b(?:previous|most recent|we had|i had)\b/.test(line) ||
    !/\b(?:of|in|is|will)\b|this year/.test(line));

export type Choice =
  /** Places in the list. One past either end is a holiday that the list does not reach. */
  | { kind: "next" | "named" | "placed" | "after" | "before"; places: number[] }
  | { kind: "count"; left: boolean }
  | { kind: "week"; week: DateRange }
  | { kind: "all" };

/** Follows the conversation line by line, as each may move from the holiday of the one before. */
export function choiceIn(text: string, holidays: readonly Holiday[], today: string): Choice {
  const lines = linesIn(text);
  return lines.reduce<Choice>(
    (choice, _, at) => choose(lines.slice(0, at + 1), choice, holidays, today),
    { kind: "all" },
  );
}

function choose(lines: string[], was: Choice, holidays: readonly Holiday[], today: string): Choice {
  const line = lines.at(-1) ?? "";
  const placeAfter = (date: string): number => holidays.filter((one) => one.date <= date).length;
  const named = holidaysNamed(line, holidays).map((one) => holidays.indexOf(one));
  const from = named.length > 0 ? named : "places" in was ? was.places : [];
  const beside = (count: number): Choice => ({
    kind: count > 0 ? "after" : "before",
    places: [(count > 0 ? Math.max(...from) : Math.min(...from)) + count],
  });

  if (named.length > 0) {
    const side = /\b(?:holiday|one|next|comes|off)\b.*\b(after|before)\b(?! that| this)/.exec(
      line,
    )?.[1];
    if (HOW_MANY.test(line) && side) return { kind: "all" };
    return side ? beside(side === "after" ? 1 : -1) : { kind: "named", places: named };
  }
  const step = stepIn(lines.join("\n"), 1);
  const week = weekIn(line, today);
  if (week) return { kind: "week", week };
  if (was.kind === "week" && step && (step.unit ?? "week") === "week")
    return { kind: "week", week: weekFrom(addDays(was.week.start, 7 * step.count)) };
  if (HOW_MANY.test(line) && !NEXT_ONE.test(line))
    return { kind: "count", left: STILL_TO_COME.test(line) };
  const next = placeAfter(addDays(today, -1));
  const few = NEXT_FEW.exec(line)?.[1];
  if (few) {
    const first = from.length > 0 && /\bafter\b/.test(line) ? Math.max(...from) + 1 : next;
    return { kind: "next", places: Array.from({ length: countNamed(few) }, (_, at) => first + at) };
  }
  if (step && !step.unit && from.length > 0 && !/\bholidays\b/.test(line))
    return beside(step.count);
  const nth = NTH_ONE.exec(line)?.[1];
  if (nth) return { kind: "placed", places: [nthNamed(nth) - 1] };
  if (LAST_ONE.test(line)) {
    const end = meansLatest(line) ? next : holidays.length;
    return { kind: "placed", places: [end - 1] };
  }
  if (NEXT_ONE.test(line)) {
    const since = dateAfter(line, today);
    return since
      ? { kind: "placed", places: [placeAfter(since)] }
      : { kind: "next", places: [next] };
  }
  if (was.kind === "count" && !/\b(?:which|list|show|what are)\b/.test(line)) {
    const year = yearIn(line, today) ?? yearOf(today);
    return {
      kind: "count",
      left:
        STILL_TO_COME.test(line) ||
        (was.left && year === yearOf(today) && !/\b(?:total|all|whole)\b/.test(line)),
    };
  }
  if (ASKS_FOR_LIST.test(line) || monthsIn(line, today, 1).length > 0) return { kind: "all" };
  // "And next year?" keeps a holiday that was named, but no place in another list.
  return (yearIn(line, today) || step?.unit) && was.kind !== "named" ? { kind: "all" } : was;
}

/** The date in "the next holiday after 9 November". */
export function dateAfter(line: string, today: string): string | undefined {
  const rest = /\bafter (.+)/.exec(line)?.[1] ?? "";
  const dates = findDates(rest, today);
  if (dates && "end" in dates) return dates.end;
  const [month] = monthsIn(rest, today, 1);
  return month && lastDayOf(month);
}

const weekFrom = (start: string): DateRange => ({ start, end: addDays(start, 6) });

/** Monday to Sunday of "this week" or "next week". */
function weekIn(line: string, today: string): DateRange | undefined {
  const said = /\b(?:(?:this|next|last) week|week after next)\b/.exec(line)?.[0];
  const weeks = said === "week after next" ? 2 : shiftOf(said ?? "");
  return said ? weekFrom(addDays(weekdayOnOrAfter(addDays(today, -6), 1), 7 * weeks)) : undefined;
}
