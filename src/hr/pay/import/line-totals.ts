import { Decimal } from "decimal.js";
import type { Job } from "../../../import/job.js";
import type { PayslipField } from "../../../import/layouts.js";
import { textOf } from "../../../import/table/cell.js";
import type { Row, Table } from "../../../import/table/table.js";
import { isCurrencySign } from "../../../import/values/currency.js";
import { decimalMarkOf, readDecimal } from "../../../import/values/numbers.js";
import { lineColumnsOf } from "./line-columns.js";
import { unlessBad } from "./read-slip.js";

/**
 * Checks the totals rows of a file that has a row for each component. Systems differ on what they
 * total, so one may be of all lines, of one component or type, or of two, as earnings less deductions.
 */
export function checkLineTotals({ findings, options }: Job, tables: Table<PayslipField>[]): void {
  const earlier: Row[][] = [];
  for (const table of tables) {
    const lines = lineColumnsOf(table);
    if (!lines) continue;
    const { rows, totals } = table;
    const { component, type, amount } = lines;
    const mark = options.decimal ?? decimalMarkOf(rows, [amount]);
    const style = { mark, decimals: 2, accepts: isCurrencySign };
    const amountIn = ({ cells }: Row): string | undefined =>
      unlessBad(() => readDecimal(cells[amount.index], amount.title, style));
    const sumsOf = (covered: Row[]): Decimal[] => {
      const sums = new Map<string, Decimal>();
      for (const row of covered) {
        const [name, kind] = [component, type].map((each) => textOf(each && row.cells[each.index]));
        for (const key of ["all", `component ${name}`, `type ${kind}`])
          sums.set(key, Decimal.add(sums.get(key) ?? 0, amountIn(row) ?? 0));
      }
      return [new Decimal(0), ...sums.values()];
    };

    earlier.push(rows);
    let [start, end] = [0, 0];
    for (const total of totals) {
      // Totals rows that follow one another cover the same rows.
      if ((rows[end]?.row ?? Infinity) < total.row) start = end;
      while ((rows[end]?.row ?? Infinity) < total.row) end++;
      const stated = amountIn(total);
      const covers = [() => rows.slice(start, end), () => rows, () => earlier.flat()];
      if (!stated || covers.some((cover) => isMadeOf(stated, sumsOf(cover())))) continue;
      return findings.problem(
        total,
        `The totals row disagrees with the sum of the rows in "${amount.title}". A row may be missing or changed.`,
      );
    }
  }
}

function isMadeOf(stated: string, sums: Decimal[]): boolean {
  const agrees = (sum: Decimal): boolean => sum.abs().minus(Decimal.abs(stated)).abs().lt("0.005");
  return sums.some((a) => sums.some((b) => agrees(a.minus(b)) || (a !== b && agrees(a.plus(b)))));
}
