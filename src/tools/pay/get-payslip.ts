import { z } from "zod";
import { monthName, type Payslips } from "../../hr/payroll/payslip.js";
import { totalsByCurrency } from "../../hr/payroll/totals.js";
import { defineTool, type Tool } from "../../runtime/tool.js";
import {
  figuresOutput,
  renderFigures,
  renderNet,
  showFigures,
  showTotals,
  totalsOutput,
} from "./figures.js";
import { monthInput, slipsOfMonth } from "./months.js";

const output = z.object({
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

type Output = z.output<typeof output>;

export function getPayslip(payslips: Payslips): Tool {
  return defineTool({
    name: "get_payslip",
    description:
      "The employee's payslips for one month: gross, deductions, net and each component. Use for what they were paid. Not for why pay changed (compare_payslips) or a PDF (start_document).",
    input: z.strictObject({ month: monthInput.optional().describe("Default: the latest") }),
    effect: "read",
    group: "pay",
    sensitivity: "personal",
    audited: ["month"],
    output,
    async run(args, { user }): Promise<Output> {
      const { month, slips } = slipsOfMonth(await payslips.of(user.id), args.month);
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

function render({ month, slips, totals }: Output): string {
  const across = totals ? ` in all, across ${slips.length} payslips` : "";
  return [
    `Your net pay for ${monthName(month)} is ${renderNet(totals ?? slips)}${across}.`,
    ...slips.flatMap((slip) => [
      `${slip.period_start} to ${slip.period_end}${slip.pay_date ? `, pay date ${slip.pay_date}` : ""}:`,
      renderFigures(slip),
    ]),
  ].join("\n\n");
}
