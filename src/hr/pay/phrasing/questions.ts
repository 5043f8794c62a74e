// The months and years that a question about pay, or a follow-up to one, asks for.
import { addMonths, monthOf } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { linesIn } from "../../answers.js";
import { DAY, MONTH } from "../../calendar/date-words.js";
import { leaningFrom, monthsNext, monthsSaid, yearSaid } from "../../calendar/spoken-months.js";
import { stepIn } from "../../calendar/spoken-steps.js";
import { asMeant, lastMeant } from "../../corrections.js";
import { filled } from "../../phrasing.js";
import { namesFigure, SLIP } from "./answers.js";
import { withoutStory } from "./story.js";

export const LATEST =
  /\b(?:latest|newest|most recent|current|(?:this|next) month|(?<!before )last (?:one|pay\w*|salary|slip))\b/;
/** Before payday, "this month's pay" can only mean the latest. */
const THIS_MONTH = /\b(?:this|current) month\b(?:'s)?/g;
const POINTS_BACK = /\b(?:that|it|this one|the same|then|those)\b/;
const OTHER_SUBJECT =
  /\b(?:holidays?|leave(?! (?:you|it|that)\b)|vacation|pto|balance|tickets?|polic\w+|letter|payday|off)\b/;

const AS_DOCUMENT = /\b(?:pdfs?|download\w*|print\w*|as an? (?:file|document))\b/;
const COMPARES =
  /\b(?:why|compare\w*|comparison|versus|vs?|against|lower|higher|(?:less|more) than|differen\w+|changed?|drop\w*|go(?:ne)? (?:up|down)|(?:up|down) on|(?:line|stack)s? up|match\w*|same as|side by side|baseline|as the base)\b/;
const YEARLY =
  /\b(?:ytd|year.to.date|so far|(?:whole|full|entire|the|all) (?:tax |financial )?year\b(?! before| after| earlier)|(?:this|tax|financial) year|annual\w*|fy)\b/;
const AN_AMOUNT = /\b(?:how much|amount|figure|c[oa]me to|what (?:was|did))\b/;
const A_DAY = new RegExp(String.raw`\b${DAY} (?:of )?${MONTH}\b`);
const A_MONTH = new RegExp(String.raw`\b(?:${MONTH}|month|first (?:one|pay\w*))\b`);

export function monthsNamed(line: string, today: string, ranges = true): string[] {
  return monthsSaid(line.replace(THIS_MONTH, ""), today, leaningFrom(today, -1), { ranges });
}

/** The tool that a follow-up to an answer of the pay tool `shown` asks for instead. */
export function leadsFrom(shown: string): (reply: string) => string | undefined {
  return (reply) => {
    const line = lastMeant(reply);
    const asked = OTHER_SUBJECT.test(line) ? undefined : toolAsked(line, shown);
    return asked === shown ? undefined : asked;
  };
}

function toolAsked(line: string, shown: string): string | undefined {
  if (shown === "get_next_payday")
    return A_MONTH.test(line) && AN_AMOUNT.test(line) ? "get_payslip" : undefined;
  if (/\bwhen\b.*\bnext\b/.test(line)) return "get_next_payday";
  if (AS_DOCUMENT.test(line)) return "start_document";
  if (COMPARES.test(line)) return "compare_payslips";
  const hasMonth = A_MONTH.test(line);
  if (YEARLY.test(line) && !hasMonth) return "get_year_to_date";
  const wantsSlip =
    shown === "get_year_to_date" ? hasMonth : namesFigure(line) || /\b(?:show|see)\b/.test(line);
  return wantsSlip || SLIP.test(line) ? "get_payslip" : undefined;
}

export function isElsewhere(tool: string, text: string): boolean {
  const line = lastMeant(text);
  // A day's date is about leave or the calendar, unless the line speaks of pay.
  const isDay = A_DAY.test(line) && !/pay|paid|slip|stub|salary/.test(line);
  return isDay || OTHER_SUBJECT.test(line) || leadsFrom(tool)(text) !== undefined;
}

/** The month of the payslip, comparison or PDF that the last answer was about. */
export function monthShown(earlier: Utterance["earlier"]): string | undefined {
  const { name = "", result } = earlier.at(-1) ?? {};
  return /payslip|document/.test(name) && typeof result?.month === "string"
    ? result.month
    : undefined;
}

/** The months that `draft` asked for, even if there was no such slip, or else the one that it got. */
export function monthsDrafted(draft: readonly Fields[], { earlier, user }: Utterance): string[] {
  const asked = draft.flatMap(({ month }) => (typeof month === "string" ? month : []));
  return asked.length > 0 ? asked : [monthShown(earlier) ?? addMonths(monthOf(user.today), -1)];
}

/** The months that a question names or points back to. None means the latest. */
export function payMonths({ text, user, earlier }: Utterance): string[] {
  const line = withoutStory(lastMeant(text));
  const shown = monthShown(earlier);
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

export const fillPayslip = (utterance: Utterance): Filled => forMonths(payMonths(utterance));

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
