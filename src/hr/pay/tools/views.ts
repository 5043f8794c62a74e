import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import {
  formatMoney,
  groupDigits,
  monthName,
  monthOf,
  monthsOf,
  type PayComponent,
  type Payslip,
  toMajorUnits,
} from "../payslip.js";
import { type Figures, itemise } from "../totals.js";

export const totalsOutput = z.object({
  currency: z.string(),
  gross: z.string(),
  total_deductions: z.string(),
  net: z.string(),
});

const linesOutput = z.array(z.object({ name: z.string(), amount: z.string() }));

export const figuresOutput = totalsOutput.extend({
  earnings: linesOutput,
  deductions: linesOutput,
});

type ShownFigures = z.output<typeof figuresOutput>;

export function showTotals({
  currency,
  gross,
  deductions,
  net,
}: Figures): z.output<typeof totalsOutput> {
  return {
    currency,
    gross: toMajorUnits(gross, currency),
    total_deductions: toMajorUnits(deductions, currency),
    net: toMajorUnits(net, currency),
  };
}

export function showFigures(figures: Figures): ShownFigures {
  const lines = (kind: PayComponent["kind"]): z.output<typeof linesOutput> =>
    itemise(figures)
      .filter((component) => component.kind === kind)
      .map(({ name, amount }) => ({ name, amount: toMajorUnits(amount, figures.currency) }));
  return { ...showTotals(figures), earnings: lines("earning"), deductions: lines("deduction") };
}

/** Such as "**GBP 3,087.54** and **USD 100.00**". */
export function renderNet(totals: readonly { currency: string; net: string }[]): string {
  return totals.map(({ net, currency }) => `**${formatMoney(net, currency)}**`).join(" and ");
}

export function renderFigures(figures: ShownFigures): string {
  const line = ({ name, amount }: { name: string; amount: string }): string =>
    `| ${escapeMarkdown(name)} | ${groupDigits(amount)} |`;
  const total = (name: string, amount: string): string =>
    `| **${name}** | **${groupDigits(amount)}** |`;
  return [
    `| Item | ${figures.currency} |`,
    "| --- | ---: |",
    ...figures.earnings.map(line),
    total("Gross", figures.gross),
    ...figures.deductions.map(line),
    total("Deductions", figures.total_deductions),
    total("Net", figures.net),
  ].join("\n");
}

const MONTHS_NAMED = 24;

export const monthInput = z
  .string()
  .regex(/^[12]\d{3}-(0[1-9]|1[0-2])$/, "Write the month as YYYY-MM")
  .meta({ examples: ["2026-09"] });

export function noPayslips(): ToolError {
  return new ToolError(
    "not_found",
    "There are no payslips on record for you.",
    "HR has not loaded any for this person. Offer to raise a payroll ticket.",
  );
}

/** The slips of the month that was asked for, or else of the latest. */
export function slipsOfMonth(
  all: readonly Payslip[],
  asked: string | undefined,
): { month: string; slips: Payslip[] } {
  const months = monthsOf(all);
  const latest = months.at(-1);
  if (!latest) throw noPayslips();
  const month = asked ?? latest;
  if (months.includes(month)) return { month, slips: all.filter((s) => monthOf(s) === month) };
  const older = months.length > MONTHS_NAMED ? `, and others back to ${months[0]}` : "";
  throw new ToolError(
    "not_found",
    `There is no payslip for ${monthName(month)}. Your latest is for ${monthName(latest)}.`,
    `Months with a payslip: ${months.slice(-MONTHS_NAMED).reverse().join(", ")}${older}. Offer one of them, or a payroll ticket.`,
  );
}
