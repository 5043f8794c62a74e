import { Decimal } from "decimal.js";
import { wordsOf } from "../../../import/cell.js";
import { isCurrencySign } from "../../../import/codes.js";
import { BadFile, type Findings, quoted, unlessBad } from "../../../import/findings.js";
import { HeaderReader } from "../../../import/header.js";
import type { Job } from "../../../import/importer.js";
import { decimalMarkOf, readDecimal, totalDisagrees } from "../../../import/numbers.js";
import { type Column, LIMITS, type Row, tableOf, textAt } from "../../../import/table.js";
import { lineColumnsOf, NOT_OF_THIS_SLIP, payslipLayout, type SlipTable } from "./layout.js";

const TOTALS = ["gross", "deductions", "net"] as const;

/** Turns a table with a row for each component into one with a column for each. Others pass through. */
export function withRowPerSlip(table: SlipTable, findings: Findings): SlipTable {
  const lines = lineColumnsOf(table);
  if (!lines) return table;
  const { component, type, amount } = lines;
  for (const [role, column] of Object.entries(lines))
    if (column) findings.column(column.title, role);

  const width = (table.columns.at(-1)?.index ?? 0) + 1;
  const slipColumns = Object.values(table.fields);
  const columns = new Map<string, Column>();
  const slips = new Map<string, Row>();
  for (const row of table.rows) {
    const textIn = (column?: Column): string => textAt(row, column);
    const key = slipColumns.map(textIn).join("\n");
    const slip = slips.get(key) ?? { ...row, cells: row.cells.slice(0, width) };
    slips.set(key, slip);
    const [label, kind] = [textIn(component) || textIn(type), textIn(type)];
    if (!label || label.length > LIMITS.text) {
      findings.problem(row, `"${component.title}" is missing or too long.`);
      continue;
    }
    // A component that a slip has twice, such as overtime at two rates, takes two columns.
    let name = `${kind}\n${label}`;
    while (slip.cells[columns.get(name)?.index ?? -1] !== undefined) name += "\n";
    const column = columns.get(name) ?? {
      index: width + columns.size,
      label,
      group: "",
      title: label,
      ...roleOf(kind),
    };
    if (columns.set(name, column).size > LIMITS.columns)
      throw new BadFile(`The limit is ${LIMITS.columns} components.`);
    slip.cells[column.index] = row.cells[amount.index] ?? "";
  }

  const made = [...columns.values()];
  const { fields, others } = totalsAmong(made, table.fields);
  const untyped = others.find(({ mappedTo }) => !mappedTo);
  if (untyped && !fields.net) {
    throw new BadFile(
      `The file has no net pay, and does not say whether ${quoted(untyped.label)} is an earning or a deduction. Add a Type column.`,
    );
  }
  return tableOf(
    { columns: [...table.columns, ...made], fields, others, twins: [] },
    { sheet: table.sheet, titles: table.titles, rows: [...slips.values()], totals: [] },
  );
}

function roleOf(type: string): Pick<Column, "mappedTo"> {
  const words = wordsOf(type);
  if (NOT_OF_THIS_SLIP.test(words) || /total|summary|info|memo/.test(words))
    return { mappedTo: "ignore" };
  if (/deduction|\btax(es)?$|withholding|^d$/.test(words)) return { mappedTo: "deduction" };
  return /earning|allowance|addition|^(pay|payments?|e)$/.test(words)
    ? { mappedTo: "earning" }
    : {};
}

/** Takes rows such as "Net Pay" for the slip's totals, whatever type they are given. */
function totalsAmong(
  made: Column[],
  stated: SlipTable["fields"],
): Pick<SlipTable, "fields" | "others"> {
  const named = new HeaderReader(payslipLayout).match(
    made.map(({ index, label, group, title }) => ({ index, label, group, title })),
  );
  const [twin] = named.twins;
  if (twin)
    throw new BadFile(
      `A slip has ${quoted(twin.title)} twice. Add a Pay Date column to tell the slips apart.`,
    );
  const fields = { ...stated };
  for (const field of TOTALS) if (named.fields[field]) fields[field] ??= named.fields[field];
  const isTotal = ({ index }: Column): boolean =>
    TOTALS.some((field) => named.fields[field]?.index === index);
  return { fields, others: made.filter((column) => !isTotal(column)) };
}

/**
 * Checks the totals rows of a file that has a row for each component. Systems differ on what they
 * total, so one may be of all lines, of one component or type, or of two, as earnings less deductions.
 */
export function checkLineTotals({ findings, options }: Job, tables: SlipTable[]): void {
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
        const [name, kind] = [component, type].map((each) => textAt(row, each));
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
      return findings.problem(total, totalDisagrees([amount]));
    }
  }
}

function isMadeOf(stated: string, sums: Decimal[]): boolean {
  const agrees = (sum: Decimal): boolean => sum.abs().minus(Decimal.abs(stated)).abs().lt("0.005");
  return sums.some((a) => sums.some((b) => agrees(a.minus(b)) || (a !== b && agrees(a.plus(b)))));
}
