import { monthNumberOf, MONTHS, yearOf } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";

/** Amounts are integer minor units. */
export interface PayComponent {
  name: string;
  kind: "earning" | "deduction";
  amount: number;
}

/** `gross` less `deductions` is `net`. */
export interface Payslip {
  employeeId: string;
  periodStart: string;
  periodEnd: string;
  payDate: string | null;
  currency: string;
  gross: number;
  deductions: number;
  net: number;
  components: PayComponent[];
}

/** The month, as YYYY-MM, that a slip is filed under: the one in which its period ends. */
function monthOf(slip: Pick<Payslip, "periodEnd">): string {
  return slip.periodEnd.slice(0, 7);
}

/** The months that have a slip, oldest first. */
export function monthsOf(slips: readonly Payslip[]): string[] {
  return [...new Set(slips.map(monthOf))].sort();
}

/** "2026-12" is "December 2026". */
export function monthName(month: string): string {
  return `${MONTHS[monthNumberOf(month) - 1]} ${yearOf(month)}`;
}

// ISO 4217's minor units. Intl's differ (it gives PKR and IDR none) and change between versions of
// Node, which would move the decimal point in amounts that are already stored.
// As of the list of 1 January 2026, as Python's `iso4217` has it, but for the accounting units CLF, UYI and UYW.
const NO_DECIMALS = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split(" ");
const THREE_DECIMALS = "BHD IQD JOD KWD LYD OMR TND".split(" ");

/** How many decimals a currency has: 2 for INR, 0 for JPY, 3 for KWD. */
export function decimalsOf(currency: string): number {
  if (NO_DECIMALS.includes(currency)) return 0;
  return THREE_DECIMALS.includes(currency) ? 3 : 2;
}

/** 243754 GBP is "2437.54". */
export function toMajorUnits(minorUnits: number, currency: string): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minorUnits)).padStart(decimals + 1, "0");
  const whole = digits.slice(0, digits.length - decimals);
  const fraction = decimals > 0 ? `.${digits.slice(-decimals)}` : "";
  return `${minorUnits < 0 ? "-" : ""}${whole}${fraction}`;
}

/** "2437.54" GBP is "GBP 2,437.54". The amount stays text, so no digit is lost. */
export function formatMoney(majorUnits: string, currency: string): string {
  return `${currency} ${groupDigits(majorUnits)}`;
}

export function groupDigits(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

const MONTHS_NAMED = 24;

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
