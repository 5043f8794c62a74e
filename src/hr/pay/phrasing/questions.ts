// The months and years that a question about pay, or a follow-up to one, asks for.
import { addMonths, monthOf, yearOf } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { linesIn } from "../../answers.js";
import { leaningFrom, monthsNext, monthsSaid, yearSaid } from "../../calendar/spoken-months.js";
import { stepIn } from "../../calendar/spoken-steps.js";
import { asMeant, lastMeant } from "../../corrections.js";
import { filled } from "../../phrasing.js";
import { namesFigure, SLIP } from "./answers.js";
import { withoutStory } from "./story.js";
import { AS_DOCUMENT, isElsewhere } from "./tool-choice.js";

export const LATEST =
  /\b(?:latest|newest|most recent|current|(?:this|next) month|(?<!before )last (?:one|pay\w*|salary|slip))\b/;
/** Before payday, "this month's pay" can only mean the latest. */
const THIS_MONTH = /\b(?:this|current) month\b(?:'s)?/g;
const POINTS_BACK = /\b(?:that|it|this one|the same|then|those)\b/;
export function monthsNamed(line: string, today: string, ranges = true): string[] {
  return monthsSaid(line.replace(THIS_MONTH, ""), today, leaningFrom(today, -1), { ranges });
}

/** The month of the payslip, comparison or PDF that the last answer was about. */
export function payMonthShown(earlier: Utterance["earlier"]): string | undefined {
  const { name = "", result } = earlier.at(-1) ?? {};
  return /payslip|document/.test(name) && typeof result?.month === "string"
    ? result.month
    : undefined;
}

/** The months that `draft` asked for, even if there was no such slip, or else the one that it got. */
export function monthsDrafted(draft: readonly Fields[], { earlier, user }: Utterance): string[] {
  const asked = draft.flatMap(({ month }) => (typeof month === "string" ? month : []));
  return asked.length > 0 ? asked : [payMonthShown(earlier) ?? addMonths(monthOf(user.today), -1)];
}

/** The months that a question names or points back to. None means the latest. */
export function payMonths({ text, user, earlier }: Utterance): string[] {
  const line = withoutStory(lastMeant(text));
  const shown = payMonthShown(earlier);
  const steps = shown && !/\bnext month/.test(line) && stepIn(line, -1);
  const named = steps
    ? (monthsNext(line, [shown], user.today, -1) ?? [])
    : monthsNamed(line.replace(/\bnext month/, ""), user.today);
  if (named.length > 0 || LATEST.test(line)) return named;
  // "How much tax was taken?" goes on from the slip in view, and "what is my salary?" does not.
  const isFresh =
    /\bmy (?:pay|salary|slip|wage)|\b(?:do|am) i\b/.test(line) && !AS_DOCUMENT.test(line);
  if (shown && (POINTS_BACK.test(line) || !isFresh)) return [shown];
  const before = linesIn(text).slice(0, -1).join("\n");
  return before ? payMonths({ text: before, user, earlier: [] }) : [];
}

/** The months that a follow-up moves to, with none for the latest. */
export function payMonthsNext(
  utterance: Utterance,
  shown: readonly string[],
  ranges = true,
): string[] | undefined {
  const lines = linesIn(asMeant(utterance.text));
  const line = withoutStory(lines.pop() ?? "");
  const text = [
    ...lines,
    line.replace(/\bthis month last year/, "last year").replace(THIS_MONTH, ""),
  ].join("\n");
  return (
    monthsNext(text, shown, utterance.user.today, -1, { ranges }) ??
    (LATEST.test(line) ? [] : undefined)
  );
}

export function forMonths(months: readonly string[], args: Fields = {}): Filled {
  return months.length > 1
    ? { args: months.map((month) => ({ ...args, month })) }
    : filled({ ...args, month: months[0] });
}

/** The earlier year that a question names with no month, which the latest slip would not answer. */
export function wholeYearAsked(text: string, today: string): number | undefined {
  const line = withoutStory(lastMeant(text));
  const year = yearSaid(line, yearOf(today));
  return year && year < yearOf(today) && monthsNamed(line, today).length === 0 ? year : undefined;
}

export function fillPayslip(utterance: Utterance): Filled {
  const year = wholeYearAsked(utterance.text, utterance.user.today);
  return year
    ? { ask: `Which month? Say, for example, "March ${year}", or ask for that year's totals.` }
    : forMonths(payMonths(utterance));
}

export async function revisePayslip(
  utterance: Utterance,
  draft: readonly Fields[],
): Promise<Filled | undefined> {
  if (isElsewhere("get_payslip", utterance.text)) return undefined;
  const months = payMonthsNext(utterance, monthsDrafted(draft, utterance));
  if (months) return forMonths(months);
  const line = lastMeant(utterance.text);
  const slips = utterance.earlier.at(-1)?.result.slips;
  return namesFigure(line, Array.isArray(slips) ? slips : []) || SLIP.test(line)
    ? { args: [...draft] }
    : undefined;
}

/** `current` is the year in which the caller's tax year began. The tool takes that one by default. */
export function fillYearToDate({ text }: Utterance, current: number): Filled {
  const line = withoutStory(lastMeant(text));
  const year = yearSaid(line, current);
  return filled({ year: year === current && !line.includes(String(year)) ? undefined : year });
}

export function reviseYearToDate(
  utterance: Utterance,
  draft: readonly Fields[],
  current: number,
): Filled | undefined {
  const { text, earlier } = utterance;
  if (isElsewhere("get_year_to_date", text)) return undefined;
  const line = lastMeant(text);
  const step = /\bbefore last\b/.test(line) ? undefined : stepIn(asMeant(text), -1);
  if (step && (step.unit ?? "year") === "year")
    return filled({ year: Number(draft.at(-1)?.year ?? current) + step.count });
  if (yearSaid(line, current)) return fillYearToDate(utterance, current);
  const totals = earlier.at(-1)?.result.totals;
  return namesFigure(line, Array.isArray(totals) ? totals : []) ? { args: [...draft] } : undefined;
}
