import { addDays, type DateRange, yearOf } from "../calendar/dates.js";
import type { Payslip } from "./payslip.js";
import type { PayrollSettings } from "./settings.js";

/** Where the personal tax year is not the calendar year. */
const USUAL_STARTS: Readonly<Record<string, string>> = {
  AU: "07-01",
  BD: "07-01",
  BW: "07-01",
  ET: "07-08",
  GB: "04-06",
  GI: "07-01",
  HK: "04-01",
  IN: "04-01",
  IR: "03-21",
  LK: "04-01",
  LS: "04-01",
  MM: "04-01",
  MU: "07-01",
  NA: "03-01",
  NP: "07-16",
  NZ: "04-01",
  PK: "07-01",
  SZ: "07-01",
  UG: "07-01",
  ZA: "03-01",
};

/** One country's tax years. Each is named by the year in which it begins. */
export interface TaxYears {
  containing(date: string): number;
  period(year: number): DateRange;
  /** The tax year that a slip counts towards. */
  of(slip: Payslip): number;
}

export function taxYears(rules: PayrollSettings, country: string | null): TaxYears {
  const start = { ...USUAL_STARTS, ...rules.taxYearStart }[country ?? ""] ?? "01-01";
  const containing = (date: string): number => yearOf(date) - (date.slice(5) < start ? 1 : 0);
  return {
    containing,
    period: (year) => ({
      start: `${year}-${start}`,
      end: addDays(`${year + 1}-${start}`, -1),
    }),
    of(slip) {
      const paid = containing(paidOn(slip));
      // India taxes salary when it falls due or is paid, whichever is first.
      return country === "IN" ? Math.min(paid, containing(slip.periodEnd)) : paid;
    },
  };
}

/** A slip with no pay date is taken as paid when its period ends. */
export function paidOn(slip: Payslip): string {
  return slip.payDate ?? slip.periodEnd;
}
