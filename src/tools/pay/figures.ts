import { z } from "zod";
import { formatMoney, groupDigits, toMajorUnits } from "../../hr/payroll/money.js";
import type { PayComponent } from "../../hr/payroll/payslip.js";
import { type Figures, itemise } from "../../hr/payroll/totals.js";
import { escapeMarkdown } from "../../text/markdown.js";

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
