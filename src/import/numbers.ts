import { Decimal } from "decimal.js";
import { assertNoError, type Cell, isBlank } from "./cell.js";
import { BadFile, BadRow, type Findings } from "./findings.js";
import type { Column, Row, Table } from "./table.js";

export type DecimalMark = "." | ",";

/** A figure as it is written, before it is known which mark is the decimal one. */
interface Figure {
  negative: boolean;
  digits: string;
  /** What stands beside the digits: "₹", "USD", "hours". */
  unit: string;
}

const EXPONENT = /\de[+-]?\d/i;
const PLAIN = /^\d+(?:\.\d\d?)?$/;
const PARTS =
  /^([^\d.,]*(?:(?<=\p{L})\.)?[^\d.,]*)([.,]?\d(?:[\d.,' ’]*\d)?(?:e[+-]?\d{1,2})?)(\D*)$/iu;
// Groups of three, or of two before the last (lakhs and crores).
const READINGS = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,' ’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e.+)?$/i,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.' ’]\d{3})+)(?:,(\d+))?(e.+)?$/i,
};

/** Takes apart `Rs. 1,42,000/-`, `(500.00)`, `62,000.00 USD` and `500-`. */
export function figureOf(text: string): Figure | undefined {
  const bare = text
    .normalize("NFKC")
    .replace(/ ?\/[-=]$/, "")
    .replace(/[−–]/g, "-");
  const [, before = "", digits, after = ""] = PARTS.exec(bare) ?? [];
  if (!digits) return undefined;
  const around = `${before} ${after}`;
  const signs = around.replace(/[^-()]/g, "");
  if (signs !== "" && signs !== "-" && !(signs === "()" && after.includes(")"))) return undefined;
  const bracketed = signs === "()" && before.includes("(");
  return {
    negative: signs === "-" || bracketed,
    digits,
    unit: around.replace(/[-+()]/g, "").trim(),
  };
}

function reading(digits: string, mark: DecimalMark): string | undefined {
  const [, whole, fraction, exponent] = READINGS[mark].exec(digits) ?? [];
  if (whole === undefined) return undefined;
  const plain = (whole.replace(/\D/g, "") || "0") + (fraction ? `.${fraction}` : "");
  return exponent ? new Decimal(plain + exponent).toFixed() : plain;
}

/** The decimal mark that most figures prove. "1,234" and "12" prove nothing. */
export function decimalMarkOf(rows: Row[], columns: Column[]): DecimalMark | undefined {
  let lead = 0;
  for (const { cells } of rows) {
    for (const { index } of columns) {
      const cell = cells[index];
      const digits =
        typeof cell === "string" &&
        /[.,]/.test(cell) &&
        !EXPONENT.test(cell) &&
        figureOf(cell)?.digits;
      if (digits) lead += Number(!!reading(digits, ".")) - Number(!!reading(digits, ","));
    }
    if (Math.abs(lead) > 1000) break;
  }
  return lead > 0 ? "." : lead < 0 ? "," : undefined;
}

interface NumberStyle {
  mark: DecimalMark | undefined;
  /** How many decimals the quantity can have. */
  decimals: number;
  /** Whether the text beside a figure belongs there. */
  accepts(unit: string): boolean;
}

/** A cell as a plain decimal such as "-1234.5", or nothing if blank. Messages never quote a figure. */
export function readDecimal(
  cell: Cell | undefined,
  title: string,
  style: NumberStyle,
): string | undefined {
  if (typeof cell === "object") return new Decimal(cell.number).toSignificantDigits(15).toFixed();
  if (cell && style.mark !== "," && PLAIN.test(cell)) return cell;
  // An accounting format writes zero as "$ -".
  if (!cell || isBlank(cell) || /^\p{Sc} ?-$/u.test(cell)) return undefined;
  assertNoError(cell, title);
  const figure = figureOf(cell);
  if (!figure || (figure.unit && !style.accepts(figure.unit)))
    throw new BadRow(`"${title}" is not a number.`);
  const [byPoint, byComma] = [reading(figure.digits, "."), reading(figure.digits, ",")];
  // Without proof, 1,234 is taken only where three decimals are impossible, and 1.234 where they are usual.
  const isUnsure = figure.digits.includes(style.decimals < 3 ? "." : ",");
  if (!style.mark && byPoint && byComma && isUnsure) {
    throw new BadFile(
      `"${title}" has ambiguous numbers such as ${figure.digits.replace(/\d/g, "9")}: the mark could be a decimal or a thousands separator. Give --decimal point or --decimal comma.`,
    );
  }
  const value =
    style.mark && !EXPONENT.test(cell) ? reading(figure.digits, style.mark) : (byPoint ?? byComma);
  if (value) return figure.negative ? `-${value}` : value;
  const why =
    (byPoint ?? byComma)
      ? ` with the file's decimal ${style.mark === "." ? "point" : "comma"}`
      : "";
  throw new BadRow(`"${title}" is not a number${why}.`);
}

/** "12.5" with 2 decimals is 1250. Nothing if it has more decimals than that and is not to be rounded. */
export function toUnits(decimal: string, decimals: number, round: boolean): number | undefined {
  const [whole = "", fraction = ""] = decimal.split(".");
  // Adding 0 turns -0 into 0.
  if (fraction.length <= decimals) return Number(whole + fraction.padEnd(decimals, "0")) + 0;
  // Past 15 digits is the noise of an exporter's floating point.
  const units = new Decimal(decimal).toSignificantDigits(15).times(10 ** decimals);
  return round || units.isInteger() ? units.round().toNumber() + 0 : undefined;
}

/** Checks the totals rows of one file's tables, in their order. */
export class TotalsChecker {
  private readonly earlier: Row[][] = [];

  constructor(private readonly findings: Findings) {}

  /**
   * A total may cover the rows since the last one, its table, or every table so far. `partOf` names
   * a row's currency, say, where a total may cover only one.
   */
  check(
    { rows, totals }: Table<never>,
    columns: Column[],
    read: (row: Row, column: Column) => string | undefined,
    partOf: (row: Row) => string,
  ): void {
    const { earlier, findings } = this;
    earlier.push(rows);
    let next = 0;
    for (const total of totals) {
      // A bad row is missing from the sums, and has been reported already.
      if (findings.problems.length > 0) return;
      const start = next;
      while ((rows[next]?.row ?? Infinity) < total.row) next++;
      const covers = [
        () => rows.slice(start, next),
        () => rows,
        () => rows.filter((row) => partOf(row) === partOf(total)),
        () => earlier.flat(),
      ];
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
      findings.at(total, () => {
        if (covers.some((cover) => disagreeing(cover()).length === 0)) return;
        throw new BadRow(
          totalDisagrees(disagreeing(next > start ? rows.slice(start, next) : rows)),
        );
      });
    }
  }
}

export function totalDisagrees(columns: Column[]): string {
  const titles = columns.map(({ title }) => `"${title}"`).join(", ");
  return `The totals row disagrees with the sum of the rows in ${titles}. A row may be missing or changed.`;
}

/** A total may be rounded to the cent, where a workbook's figures are not. */
function tolerance(stated: string): string {
  return new Decimal(stated).decimalPlaces() === 3 ? "0.0005" : "0.005";
}
