import { BadFile, BadRow, type Place, quoted } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/job.js";
import { type BalanceField, balanceLayout } from "../../../import/layouts.js";
import { type Cell, textOf } from "../../../import/table/cell.js";
import type { Column } from "../../../import/table/columns.js";
import { readTables } from "../../../import/table/read-tables.js";
import type { Row, Table } from "../../../import/table/table.js";
import { totalsChecker } from "../../../import/table/totals.js";
import { dateReader } from "../../../import/values/date-reader.js";
import { decimalMarkOf, figureOf, readDecimal, toUnits } from "../../../import/values/numbers.js";
import type { Person } from "../../people/import/directory.js";
import { ownersOfRows } from "../../people/import/owners.js";
import { ungrouped } from "./groups.js";
import {
  inOtherUnit,
  isLeaveColumn,
  leaveTypeOf,
  leaveTypeOfSheet,
  type Unit,
  unitOf,
} from "./leave-columns.js";
import { yearReader } from "./year.js";

/** One cell of the file. */
export interface StatedBalance extends Place {
  owner: Person;
  year: number;
  type: string;
  unit: Unit | undefined;
  /** Undefined where the cell is `written` as a blank, "n/a" or the like. */
  thousandths: number | undefined;
  written: string;
  /** The row is there for this figure alone. */
  isAlone: boolean;
}

const MOST_THOUSANDTHS = 10_000_000;

export async function readBalances(job: Job): Promise<StatedBalance[]> {
  const { findings, options } = job;
  const tables = await readTables(job, balanceLayout, preferColumnPerType);
  const owners = await ownersOfRows(job);
  const dates = dateReader(tables, options);
  const checkTotals = totalsChecker(findings);
  const stated: StatedBalance[] = [];

  for (const table of tables) {
    const yearOf = yearReader(job, table, { tables, dates });
    const { balance } = table.fields;
    const columns = balance
      ? [balance, inOtherUnit(balance, table.others) ?? []].flat()
      : table.others.filter(isLeaveColumn);
    for (const { title } of columns) findings.column(title, "balance");
    const mark = options.decimal ?? decimalMarkOf(table.rows, columns);
    const read = ({ cells }: Row, { index, title }: Column): string | undefined =>
      /^unlimited$/i.test(textOf(cells[index]))
        ? undefined
        : readDecimal(asFigure(cells[index]), title, {
            mark,
            decimals: 3,
            accepts: (unit) => !!unitOf(unit),
          });

    await eachRow(job, ungrouped(table), (row) => {
      const place = { sheet: row.sheet, row: row.row };
      const [owner, year] = [owners.of(table, row), yearOf(row)];
      // A balance in days and again in hours is one balance.
      const wanted = balance ? [columns.find((each) => read(row, each)) ?? balance] : columns;
      for (const column of wanted) {
        const [decimal, written] = [read(row, column), textOf(row.cells[column.index])];
        if (!decimal && !written && !table.text(row, "leaveType") && balance) continue;
        const thousandths = decimal ? (toUnits(decimal, 3, true) ?? Infinity) : undefined;
        if (Math.abs(thousandths ?? 0) > MOST_THOUSANDTHS)
          throw new BadRow(`"${column.title}" is too large for a leave balance.`);
        const type = balance ? typeIn(job, table, row) : leaveTypeOf(column);
        const unit = decimal ? unitIn(table, row, column) : undefined;
        stated.push({
          ...place,
          owner,
          year,
          type,
          unit,
          thousandths,
          written,
          isAlone: !!balance,
        });
      }
    });
    checkTotals(table, columns, read, (row) => row.heading);
  }
  owners.checkNames();
  return stated;
}

/** Beside a column for each type, or under a type's heading, "Balance" is not the only balance. */
function preferColumnPerType({ fields, others, twins }: Table<BalanceField>): void {
  const { balance, leaveType } = fields;
  if (!balance || balance.mappedTo || leaveType || !others.concat(balance).some(isLeaveColumn))
    return;
  others.push(balance);
  twins.length = 0;
  delete fields.balance;
}

/** "37:30" is 37.5 hours, and "Nil" is none left. */
function asFigure(cell: Cell | undefined): Cell | undefined {
  if (/^nil$/i.test(textOf(cell))) return "0";
  const [, sign, hours, minutes] = /^(-?)(\d+):([0-5]\d)(?: ?h[a-z]*)?$/i.exec(textOf(cell)) ?? [];
  return hours ? { number: `${sign}${Number(hours) + Number(minutes) / 60}` } : cell;
}

function typeIn({ options }: Job, table: Table<BalanceField>, row: Row): string {
  const type =
    table.text(row, "leaveType") ||
    options.leaveType ||
    row.heading ||
    leaveTypeOfSheet(table.sheet);
  if (type) return type.replace(/^leave type: ?/i, "");
  if (table.fields.leaveType) throw new BadRow("The leave type is missing.");
  throw new BadFile("The file has no Leave Type column. Name the type with --leave-type.");
}

function unitIn(table: Table<BalanceField>, row: Row, { index, title }: Column): Unit | undefined {
  const text = table.text(row, "unit");
  if (text && !unitOf(text)) throw new BadRow(`${quoted(text)} is not a unit: days or hours.`);
  const written = textOf(row.cells[index]);
  if (written.includes(":")) return "hours";
  const [above = ""] = /(\bin |\(|\bunits?:? )(hours|days)\b/i.exec(table.titles.join("\n")) ?? [];
  return unitOf(text) ?? unitOf(figureOf(written)?.unit ?? "") ?? unitOf(title) ?? unitOf(above);
}
