import { z } from "zod";
import { monthName, monthsOf, type Payslips } from "../../hr/payroll/payslip.js";
import type { PayrollRules } from "../../hr/payroll/rules.js";
import { paidOn, taxYears } from "../../hr/payroll/tax-year.js";
import { totalsByCurrency } from "../../hr/payroll/totals.js";
import type { People } from "../../hr/people/employee.js";
import { ToolError } from "../../runtime/result.js";
import { defineTool, type Tool } from "../../runtime/tool.js";
import { figuresOutput, renderFigures, renderNet, showFigures } from "./figures.js";
import { noPayslips } from "./months.js";

const output = z.object({
  tax_year: z.object({ start: z.string(), end: z.string() }),
  months_summed: z.array(z.string()).describe("Only months with a payslip on record"),
  totals: z.array(figuresOutput).describe("One per currency"),
});

type Output = z.output<typeof output>;

export function getYearToDate(payslips: Payslips, people: People, rules: PayrollRules): Tool {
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
    output,
    async run(args, { user }): Promise<Output> {
      const [all, employee] = await Promise.all([payslips.of(user.id), people.byId(user.id)]);
      if (all.length === 0) throw noPayslips();
      const years = taxYears(rules, employee?.country ?? null);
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
