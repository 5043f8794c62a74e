import type { PayComponent, Payslip } from "./payslip.js";
import { currenciesOf, mergeComponents, type Totals, totalsIn } from "./totals.js";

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
