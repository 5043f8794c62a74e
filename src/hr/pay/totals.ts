import { nameKey } from "../people/employee.js";
import type { PayComponent, Payslip } from "./payslip.js";

export type Figures = Pick<Payslip, "currency" | "gross" | "deductions" | "net" | "components">;

/** The sum of some slips in one currency. Its components add up to its gross and deductions. */
export interface Totals extends Figures {
  slips: number;
}

export function currenciesOf(slips: readonly Payslip[]): string[] {
  return [...new Set(slips.map((slip) => slip.currency))].sort();
}

/** Currencies are never added to each other. */
export function totalsByCurrency(slips: readonly Payslip[]): Totals[] {
  return currenciesOf(slips).map((currency) => totalsIn(currency, slips));
}

export function totalsIn(currency: string, all: readonly Payslip[]): Totals {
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
export function mergeComponents(components: readonly PayComponent[]): PayComponent[] {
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
