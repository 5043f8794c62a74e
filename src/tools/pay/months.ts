import { z } from "zod";
import { monthName, monthOf, monthsOf, type Payslip } from "../../hr/payroll/payslip.js";
import { ToolError } from "../../runtime/result.js";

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
