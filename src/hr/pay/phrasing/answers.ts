// The one figure that a question about a payslip or a year's pay asks for.
import { addMonths, wordDate, wordRange } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import { escapeMarkdown, latest, spellOut } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import { andList, withMore } from "../../answers.js";
import { type Item, itemsNamed } from "./component-names.js";
import { formatMoney, monthName } from "../payslip.js";
import type { PayslipOutput, ShownFigures, YearOutput } from "../tools/payslips.js";

const NET =
  /\b(?:net|t(?:ake|ook|aking|aken).?home|in.hand|after (?:all )?(?:tax|deduction)\w*|landed|credited|deposited|(?:in|into|hit|reached) my (?:bank|account))/;
const GROSS = /\b(?:gross|before (?:any )?(?:tax|deduction)\w*|pre.?tax)/;
const DEDUCTIONS = /\b(?:deduct\w*|taken (?:out|off)|withheld|cut)\b/;
const PAY =
  /\bhow much\b.*\b(?:paid|pay|earn\w*|ma[kd]e|get|got|receive\w*|salary|wages?)\b|\bwhat\b.{0,40}\bi\b.{0,40}\b(?:paid|earn\w*|ma[kd]e)\b|\bwhat (?:is|was|are|were) my (?:\w+ )?(?:salary|pay|wages?|earnings|income)\b/;
const PAY_DATE =
  /\b(?:when|(?:what|which) (?:day|date))\b.*\b(?:paid|credited|deposited)\b|\bpay ?da(?:te|y)\b|\bwhen (?:was|did)\b.*\b(?:pay|salary|wages)\b/;
const WHOLE =
  /\b(?:break ?down|break ?up|details?|itemi[sz]ed|in full|everything|components?|structure)\b/;
const WANTS_SLIP =
  /^(?!.*\b(?:how much|what|(?:on|in|from) my)\b).*\b(?:show|see|view|open|send|need|want)\b[^,.?]*(?:slip|stub)/;
export const SLIP = /(?:slip|stub|statement)s?\b/;

const itemsOf = ({ earnings, deductions }: ShownFigures): Item[] => [...earnings, ...deductions];

/** Whether a line asks for a figure, on these slips or on any. */
export function namesFigure(line: string, slips: readonly ShownFigures[] = []): boolean {
  const named = itemsNamed(line, slips.flatMap(itemsOf));
  return (
    named?.length !== 0 ||
    [NET, GROSS, DEDUCTIONS, PAY, PAY_DATE, WHOLE].some((asks) => asks.test(line))
  );
}

/** The latest line that says which figure is wanted: "and in June?" keeps the one before. */
function lineAsking(text: string, figures: ShownFigures): string | undefined {
  return latest(spellOut(text), (line) =>
    namesFigure(line, [figures]) || SLIP.test(line) ? line : undefined,
  );
}

/** `period` completes "Your net pay …". */
function wordFigures(line: string, figures: ShownFigures, period: string): string | undefined {
  const money = (amount: string): string => `**${formatMoney(amount, figures.currency)}**`;
  const named = itemsNamed(line, itemsOf(figures));
  if (!named || WHOLE.test(line)) return undefined;
  const each = (items: readonly Item[]): string[] =>
    items.map(({ name, amount }) => `${money(amount)} ${escapeMarkdown(name)}`);
  const [net, gross] = [NET.test(line), GROSS.test(line)];
  const [earned, taken] = [figures.earnings, figures.deductions].map((side) =>
    each(named.filter((item) => side.includes(item))),
  );
  const sentences = [
    gross && `Your gross pay ${period} is ${money(figures.gross)}.`,
    net && `Your net pay ${period} is ${money(figures.net)}.`,
    earned?.[0] && `Your pay ${period} includes ${andList(earned)}.`,
    taken?.[0] && `Your deductions ${period} include ${andList(taken)}.`,
  ].filter(Boolean);
  if (sentences.length > 0) return sentences.join(" ");
  if (DEDUCTIONS.test(line)) {
    const parts = figures.deductions.map(
      ({ name, amount }) => `${escapeMarkdown(name)} ${formatMoney(amount, figures.currency)}`,
    );
    return `Your deductions ${period} come to ${money(figures.total_deductions)}${parts.length > 0 ? `: ${andList(parts)}` : ""}.`;
  }
  return PAY.test(line)
    ? `Your net pay ${period} is ${money(figures.net)}, from a gross of ${formatMoney(figures.gross, figures.currency)}.`
    : undefined;
}

export function answerPayslip(result: Fields, { text }: Utterance): string | undefined {
  const { month, slips } = result as PayslipOutput;
  const [slip, another] = slips;
  const line = slip && lineAsking(text, slip);
  // One slip's figure is not the month's, and their sum is on none of them.
  if (!slip || another || !line || WANTS_SLIP.test(line)) return undefined;
  const period = `for ${monthName(month)}`;
  const fact = PAY_DATE.test(line)
    ? slip.pay_date && `The pay date ${period} is **${wordDate(slip.pay_date)}**.`
    : wordFigures(line, slip, period);
  return fact ? withMore(fact, "the whole payslip") : undefined;
}

export function answerYearToDate(result: Fields, { text }: Utterance): string | undefined {
  const { tax_year, months_summed: months, totals } = result as YearOutput;
  const [figures, another] = totals;
  const line = figures && lineAsking(text, figures);
  const fact = line && !another && wordFigures(line, figures, "in the tax year");
  if (!fact) return undefined;
  const isUnbroken =
    months.length > 2 && addMonths(months[0]!, months.length - 1) === months.at(-1);
  const summed = isUnbroken
    ? `${monthName(months[0]!)} to ${monthName(months.at(-1)!)}`
    : andList(months.map(monthName));
  const basis = `That year runs from ${wordRange(tax_year)}, and this adds up the paid slips on record: ${summed}.`;
  return withMore(`${fact} ${basis}`, "all the totals");
}
