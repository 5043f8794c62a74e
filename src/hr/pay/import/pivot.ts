import { BadFile, type Findings, quoted } from "../../../import/findings.js";
import { NOT_OF_THIS_SLIP, type PayslipField, payslipLayout } from "../../../import/layouts.js";
import { LIMITS } from "../../../import/report.js";
import { textOf, wordsOf } from "../../../import/table/cell.js";
import { type Column, columnMatcher } from "../../../import/table/columns.js";
import { type Row, type Table, tableOf } from "../../../import/table/table.js";
import { lineColumnsOf } from "./line-columns.js";

const TOTALS = ["gross", "deductions", "net"] as const;

/** Turns a table with a row for each component into one with a column for each. Others pass through. */
export function withRowPerSlip(
  table: Table<PayslipField>,
  findings: Findings,
): Table<PayslipField> {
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
    const textIn = (column?: Column): string => textOf(column && row.cells[column.index]);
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
  stated: Table<PayslipField>["fields"],
): Pick<Table<PayslipField>, "fields" | "others"> {
  const named = columnMatcher(payslipLayout)(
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
