import { addDays, type DateRange, yearOf } from "../../common/dates.js";
import { nameKey } from "../people/employee.js";
import type { PayComponent, Payslip } from "./payslip.js";
import type { PayrollSettings } from "./settings.js";

export type Figures = Pick<Payslip, "currency" | "gross" | "deductions" | "net" | "components">;

/** The sum of some slips in one currency. Its components add up to its gross and deductions. */
export interface Totals extends Figures {
  slips: number;
}

function currenciesOf(slips: readonly Payslip[]): string[] {
  return [...new Set(slips.map((slip) => slip.currency))].sort();
}

/** Currencies are never added to each other. */
export function totalsByCurrency(slips: readonly Payslip[]): Totals[] {
  return currenciesOf(slips).map((currency) => totalsIn(currency, slips));
}

function totalsIn(currency: string, all: readonly Payslip[]): Totals {
  const slips = all.filter((slip) => slip.currency === currency);
  return {
    currency,
    slips: slips.length,
    gross: sum(slips.map((slip) => slip.gross)),
    deductions: sum(slips.map((slip) => slip.deductions)),
    net: sum(slips.map((slip) => slip.net)),
    components: mergeComponents(slips.flatMap(itemise)),
  };
}

/** A slip's components, with a line for whatever its totals hold beyond them. */
export function itemise({ gross, deductions, components }: Figures): PayComponent[] {
  const rest = (kind: PayComponent["kind"], total: number): PayComponent => ({
    name: `Unitemised ${kind}s`,
    kind,
    amount: total - sum(components.filter((c) => c.kind === kind).map((c) => c.amount)),
  });
  const unitemised = [rest("earning", gross), rest("deduction", deductions)];
  return [...components, ...unitemised.filter(({ amount }) => amount !== 0)];
}

/** Adds up components of one kind and name, in any letter case. */
function mergeComponents(components: readonly PayComponent[]): PayComponent[] {
  const merged = new Map<string, PayComponent>();
  for (const component of components) {
    const key = `${component.kind} ${nameKey(component.name)}`;
    const earlier = merged.get(key);
    merged.set(
      key,
      earlier ? { ...earlier, amount: earlier.amount + component.amount } : component,
    );
  }
  return [...merged.values()];
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export interface Comparison {
  before: Totals;
  after: Totals;
  /** How much each component rose, largest move first. Their effects add up to the change in net. */
  changes: PayComponent[];
}

/** One comparison for each currency that either side was paid in. */
export function comparePay(earlier: readonly Payslip[], later: readonly Payslip[]): Comparison[] {
  return currenciesOf([...earlier, ...later]).map((currency) => {
    const before = totalsIn(currency, earlier);
    const after = totalsIn(currency, later);
    const undone = before.components.map((part) => ({ ...part, amount: -part.amount }));
    const changes = mergeComponents([...after.components, ...undone])
      .filter(({ amount }) => amount !== 0)
      .sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
    return { before, after, changes };
  });
}

export function effectOnNet({ kind, amount }: PayComponent): number {
  return kind === "earning" ? amount : -amount;
}

/**
 * Where the personal tax year is not the calendar year. Compared only with secondary sources: public tax
 * and payroll software, PwC's Worldwide Tax Summaries (MU) and a list of fiscal years (ET, IR, NP).
 */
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

export function taxYears(settings: PayrollSettings, country: string | null): TaxYears {
  const start = { ...USUAL_STARTS, ...settings.taxYearStart }[country ?? ""] ?? "01-01";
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
