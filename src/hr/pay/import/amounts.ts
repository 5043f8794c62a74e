import { Decimal } from "decimal.js";
import { canMean, currencyCode, isCurrencySign } from "../../../import/codes.js";
import { BadFile, BadRow, quoted } from "../../../import/findings.js";
import type { Options } from "../../../import/importer.js";
import { decimalMarkOf, figureOf, readDecimal, toUnits } from "../../../import/numbers.js";
import { type Column, type Row, textAt } from "../../../import/table.js";
import { decimalsOf } from "../payslip.js";
import type { SlipTable } from "./layout.js";

// Small enough for a row's sums to stay exact.
const MOST_MINOR_UNITS = 1e13;

export interface AmountReader {
  currencyOf(row: Row): string;
  /** A plain decimal in any currency, for totals rows. */
  decimal(row: Row, column: Column): string | undefined;
  /** How many of a row's figures `minorUnits` rounds. */
  roundedIn(row: Row, currency: string): number;
  minorUnits(row: Row, column: Column | undefined, currency: string): number | undefined;
}

export function amountReader(table: SlipTable, columns: Column[], options: Options): AmountReader {
  const mark = options.decimal ?? decimalMarkOf(table.rows, columns);
  const codeIn = (row: Row, column: Column): string | undefined => {
    const text = textAt(row, column);
    return /[^\d.,-]/.test(text) ? currencyCode(figureOf(text)?.unit ?? "") : undefined;
  };

  function ofWholeTable(): string | undefined {
    const labels = [...columns.map(({ title }) => title), ...table.titles].join("\n");
    const stated = [...labels.matchAll(/(?:\(|[Cc]urrency:? |\bin )([A-Z]{3}\b|\p{Sc})/gu)].map(
      ([, sign = ""]) => currencyCode(sign),
    );
    const codes = new Set(stated);
    for (const row of table.fields.currency ? [] : table.rows) {
      for (const column of columns) codes.add(codeIn(row, column));
    }
    codes.delete(undefined);
    return codes.size === 1 ? [...codes][0] : undefined;
  }
  const inFile = ofWholeTable();
  if (inFile && options.currency && inFile !== options.currency) {
    throw new BadFile(`The file is in ${inFile}, but --currency says ${options.currency}.`);
  }
  const shared = inFile ?? options.currency;

  return {
    currencyOf(row) {
      const text = table.text(row, "currency");
      const own = text
        ? currencyCode(text)
        : columns.map((column) => codeIn(row, column)).find(Boolean);
      const currency = own ?? (shared && (!text || canMean(text, shared)) ? shared : undefined);
      if (currency) return currency;
      if (text) throw new BadRow(`${quoted(text)} is not a currency code such as INR.`);
      const Refusal = table.fields.currency ? BadRow : BadFile;
      throw new Refusal(
        "The currency is not stated. Give it with --currency, such as --currency INR.",
      );
    },
    decimal: ({ cells }, { index, title }) =>
      readDecimal(cells[index], title, { mark, decimals: 2, accepts: isCurrencySign }),
    roundedIn: ({ cells }, currency) =>
      columns.filter(({ index }) => {
        const cell = cells[index];
        return (
          typeof cell === "object" &&
          new Decimal(cell.number).toSignificantDigits(15).decimalPlaces() > decimalsOf(currency)
        );
      }).length,
    minorUnits({ cells }, column, currency) {
      if (!column) return undefined;
      const [cell, decimals] = [cells[column.index], decimalsOf(currency)];
      const accepts = (unit: string): boolean => {
        if (!isCurrencySign(unit) || canMean(unit, currency)) return isCurrencySign(unit);
        throw new BadRow(
          `"${column.title}" is in ${unit}, but the slip's currency is ${currency}.`,
        );
      };
      const decimal = readDecimal(cell, column.title, { mark, decimals, accepts });
      if (decimal === undefined) return undefined;
      // A workbook shows a formula's result rounded, and saves it whole.
      const units = toUnits(decimal, decimals, typeof cell === "object");
      if (units === undefined)
        throw new BadRow(`"${column.title}" has more decimals than ${currency} has.`);
      if (Math.abs(units) > MOST_MINOR_UNITS) throw new BadRow(`"${column.title}" is too large.`);
      return units;
    },
  };
}
