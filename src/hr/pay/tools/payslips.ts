import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import type { Deps } from "../../capability.js";
import { monthInput } from "../../inputs.js";
import {
  formatMoney,
  groupDigits,
  monthName,
  monthsOf,
  noPayslips,
  type PayComponent,
  slipsOfMonth,
  toMajorUnits,
} from "../payslip.js";
import type { PayrollSettings } from "../settings.js";
import { payslipsOf } from "../store.js";
import { type Figures, itemise, paidOn, taxYears, totalsByCurrency } from "../totals.js";

const totalsOutput = z.object({
  currency: z.string(),
  gross: z.string(),
  total_deductions: z.string(),
  net: z.string(),
});

const linesOutput = z.array(z.object({ name: z.string(), amount: z.string() }));

const figuresOutput = totalsOutput.extend({
  earnings: linesOutput,
  deductions: linesOutput,
});

export type ShownFigures = z.output<typeof figuresOutput>;

function showTotals({ currency, gross, deductions, net }: Figures): z.output<typeof totalsOutput> {
  return {
    currency,
    gross: toMajorUnits(gross, currency),
    total_deductions: toMajorUnits(deductions, currency),
    net: toMajorUnits(net, currency),
  };
}

function showFigures(figures: Figures): ShownFigures {
  const lines = (kind: PayComponent["kind"]): z.output<typeof linesOutput> =>
    itemise(figures)
      .filter((component) => component.kind === kind)
      .map(({ name, amount }) => ({ name, amount: toMajorUnits(amount, figures.currency) }));
  return { ...showTotals(figures), earnings: lines("earning"), deductions: lines("deduction") };
}

/** Such as "**GBP 3,087.54** and **USD 100.00**". */
function renderNet(totals: readonly { currency: string; net: string }[]): string {
  return totals.map(({ net, currency }) => `**${formatMoney(net, currency)}**`).join(" and ");
}

function renderFigures(figures: ShownFigures): string {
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

const payslipOutput = z.object({
  month: z.string(),
  slips: z.array(
    figuresOutput.extend({
      period_start: z.string(),
      period_end: z.string(),
      pay_date: z.string().nullable(),
    }),
  ),
  totals: z.array(totalsOutput).optional().describe("Per currency, when there are several slips"),
});

export type PayslipOutput = z.output<typeof payslipOutput>;

export function getPayslip({ database }: Deps): Tool<"get_payslip", PayslipOutput> {
  return defineTool({
    name: "get_payslip",
    description:
      "The employee's payslips for one month: gross, deductions, net and each component. Use for what they were paid. Not for why pay changed (compare_payslips) or a PDF (start_document).",
    input: z.strictObject({ month: monthInput.optional().describe("Default: the latest") }),
    effect: "read",
    group: "pay",
    sensitivity: "personal",
    audited: ["month"],
    output: payslipOutput,
    async run(args, { user }) {
      const { month, slips } = slipsOfMonth(await payslipsOf(database, user.id), args.month);
      return {
        month,
        slips: slips.map((slip) => ({
          period_start: slip.periodStart,
          period_end: slip.periodEnd,
          pay_date: slip.payDate,
          ...showFigures(slip),
        })),
        ...(slips.length > 1 && { totals: totalsByCurrency(slips).map(showTotals) }),
      };
    },
    render,
  });
}

function render({ month, slips, totals }: PayslipOutput): string {
  const across = totals ? ` in all, across ${slips.length} payslips` : "";
  return [
    `Your net pay for ${monthName(month)} is ${renderNet(totals ?? slips)}${across}.`,
    ...slips.flatMap((slip) => [
      `${slip.period_start} to ${slip.period_end}${slip.pay_date ? `, pay date ${slip.pay_date}` : ""}:`,
      renderFigures(slip),
    ]),
  ].join("\n\n");
}

const yearOutput = z.object({
  tax_year: z.object({ start: z.string(), end: z.string() }),
  months_summed: z.array(z.string()).describe("Only months with a payslip on record"),
  totals: z.array(figuresOutput).describe("One per currency"),
});

export type YearOutput = z.output<typeof yearOutput>;

export function getYearToDate(
  deps: Deps<{ payroll: PayrollSettings }>,
): Tool<"get_year_to_date", YearOutput> {
  const { config, database, people } = deps;
  return defineTool({
    name: "get_year_to_date",
    description:
      "The employee's total pay, tax and other deductions so far in a tax year. Not for a single month.",
    input: z.strictObject({
      year: z
        .int()
        .min(1970)
        .max(2100)
        .optional()
        .describe("The year in which the tax year begins. Omit for the current one"),
    }),
    effect: "read",
    group: "pay",
    sensitivity: "personal",
    audited: ["year"],
    output: yearOutput,
    async run(args, { user }) {
      const [all, employee] = await Promise.all([
        payslipsOf(database, user.id),
        people.byId(user.id),
      ]);
      if (all.length === 0) throw noPayslips();
      const years = taxYears(config.settings.payroll, employee?.country ?? null);
      const year = args.year ?? years.containing(user.today);
      const period = years.period(year);
      const paid = all.filter((slip) => paidOn(slip) <= user.today);
      const slips = paid.filter((slip) => years.of(slip) === year);
      if (slips.length === 0) {
        const others = [...new Set(paid.map(years.of))];
        throw new ToolError(
          "not_found",
          `No pay is on record so far for the tax year ${period.start} to ${period.end}.`,
          others.length > 0
            ? `Values of year that have pay: ${others.join(", ")}. Offer one of them.`
            : "Every payslip on record is still to be paid. get_payslip shows them.",
        );
      }
      return {
        tax_year: period,
        months_summed: monthsOf(slips),
        totals: totalsByCurrency(slips).map(showFigures),
      };
    },
    render: ({ tax_year, months_summed, totals }) =>
      [
        `In the tax year ${tax_year.start} to ${tax_year.end}, your net pay comes to ${renderNet(totals)}.`,
        ...totals.map(renderFigures),
        `This adds up the paid slips on record: ${months_summed.map(monthName).join(", ")}.`,
      ].join("\n\n"),
  });
}
