import { monthNumberOf, MONTHS, yearOf } from "../calendar/dates.js";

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
export function monthOf(slip: Pick<Payslip, "periodEnd">): string {
  return slip.periodEnd.slice(0, 7);
}

export interface Payslips {
  /** One person's slips, oldest first. */
  of(employeeId: string): Promise<Payslip[]>;
}

/** The months that have a slip, oldest first. */
export function monthsOf(slips: readonly Payslip[]): string[] {
  return [...new Set(slips.map(monthOf))].sort();
}

/** "2026-12" is "December 2026". */
export function monthName(month: string): string {
  return `${MONTHS[monthNumberOf(month) - 1]} ${yearOf(month)}`;
}
