import { Decimal } from "decimal.js";
import type { Findings } from "../findings.js";
import type { Column } from "./columns.js";
import type { Row, Table } from "./table.js";

/**
 * Checks each totals row against the rows it may cover: those since the last total, its table, or
 * every table so far. `partOf` names a row's currency, where a total may cover only one.
 */
export function totalsChecker(
  findings: Findings,
): (
  table: Table<never>,
  columns: Column[],
  read: (row: Row, column: Column) => string | undefined,
  partOf: (row: Row) => string,
) => void {
  const earlier: Row[][] = [];
  return ({ rows, totals }, columns, read, partOf) => {
    earlier.push(rows);
    // A bad row is missing from the sums, and has been reported already.
    if (findings.problems.length > 0) return;
    let next = 0;
    for (const total of totals) {
      const start = next;
      while ((rows[next]?.row ?? Infinity) < total.row) next++;
      const covers = [
        () => rows.slice(start, next),
        () => rows,
        () => rows.filter((row) => partOf(row) === partOf(total)),
        () => earlier.flat(),
      ];
      findings.at(total, () => {
        const disagreeing = (covered: Row[]): Column[] =>
          columns.filter((column) => {
            const stated = read(total, column);
            if (stated === undefined) return false;
            const sum = covered.reduce(
              (all, row) => all.plus(read(row, column) ?? 0),
              new Decimal(0),
            );
            return sum.minus(stated).abs().gte(tolerance(stated));
          });
        if (covers.some((cover) => disagreeing(cover()).length === 0)) return;
        const wrong = disagreeing(next > start ? rows.slice(start, next) : rows);
        const titles = wrong.map(({ title }) => `"${title}"`).join(", ");
        findings.problem(
          total,
          `The totals row disagrees with the sum of the rows in ${titles}. A row may be missing or changed.`,
        );
      });
      if (findings.problems.length > 0) return;
    }
  };
}

/** A total may be rounded to the cent, where a workbook's figures are not. */
function tolerance(stated: string): string {
  return new Decimal(stated).decimalPlaces() === 3 ? "0.0005" : "0.005";
}
