import { nameKey } from "../../hr/people/employee.js";
import { allRecords, type Changes, type RecordOf } from "../../store/imports.js";
import { addOnce, type Entry, noChanges, put } from "../changes.js";
import { Directory } from "../directory.js";
import { BadFile, BadRow, quoted } from "../findings.js";
import { eachRow, type Job } from "../job.js";
import { type BalanceField, balanceLayout } from "../layouts.js";
import { type Cell, textOf } from "../table/cell.js";
import type { Column } from "../table/columns.js";
import { readTables } from "../table/read-tables.js";
import type { Row, Table } from "../table/table.js";
import { yearInTitles } from "../table/title-year.js";
import { totalsChecker } from "../table/totals.js";
import { yearOf } from "../values/dates.js";
import { decimalMarkOf, figureOf, readDecimal, toUnits } from "../values/numbers.js";
import { ungrouped } from "./groups.js";
import {
  inOtherUnit,
  isLeaveColumn,
  leaveTypeOf,
  leaveTypeOfSheet,
  type Unit,
  unitOf,
} from "./leave-columns.js";

type Balance = RecordOf<"balances">;

const MOST_THOUSANDTHS = 10_000_000;
const keyOf = (id: string, year: number, type: string): string =>
  `${id}\n${year}\n${nameKey(type)}`;

export async function planBalances(job: Job): Promise<Changes<"balances">> {
  const { findings, options, database } = job;
  const tables = await readTables(job, balanceLayout, preferColumnPerType);
  const people = new Directory(await allRecords(database, "employees"));
  const before = await allRecords(database, "balances");
  const stored = new Map(
    before.map((each) => [keyOf(each.employee_id, each.year, each.leave_type), each]),
  );
  const units = new Map(
    before.map((each) => [keyOf(each.employee_id, 0, each.leave_type), each.unit]),
  );
  const entries = new Map<string, Entry<Balance>>();
  const checkTotals = totalsChecker(findings);

  for (const table of tables) {
    const sharedYear = options.year ?? yearInTitles([table]) ?? yearInTitles(tables);
    if (!table.fields.year && !sharedYear)
      throw new BadFile("The file has no Year column. Give the leave year with --year.");
    const { balance } = table.fields;
    const columns = balance
      ? [balance, inOtherUnit(balance, table.others) ?? []].flat()
      : table.others.filter(isLeaveColumn);
    for (const { title } of columns) findings.column(title, "balance");
    const mark = options.decimal ?? decimalMarkOf(table.rows, columns);
    const read = ({ cells }: Row, { index, title }: Column): string | undefined =>
      /^unlimited$/i.test(textOf(cells[index]))
        ? undefined
        : readDecimal(clockTimeAsHours(cells[index]), title, {
            mark,
            decimals: 3,
            accepts: (unit) => !!unitOf(unit),
          });

    await eachRow(job, ungrouped(table), (row) => {
      const { id } = people.ownerOf(table, row);
      const year = yearIn(table, row, sharedYear);
      for (const column of columns) {
        const decimal = read(row, column);
        if (decimal === undefined) continue;
        const thousandths = toUnits(decimal, 3, true) ?? Infinity;
        if (Math.abs(thousandths) > MOST_THOUSANDTHS)
          throw new BadRow(`"${column.title}" is too large for a leave balance.`);
        const type = balance ? typeIn(job, table, row) : leaveTypeOf(column);
        const key = keyOf(id, year, type);
        const record: Balance = {
          employee_id: id,
          leave_type_key: nameKey(type),
          leave_type: stored.get(key)?.leave_type ?? type,
          year,
          thousandths,
          unit:
            unitIn(table, row, column) ??
            stored.get(key)?.unit ??
            units.get(keyOf(id, 0, type)) ??
            "days",
        };
        addOnce(entries, key, { ...row, record }, `The ${year} ${type} balance of ${id}`, findings);
        if (balance) break;
      }
    });
    checkTotals(table, columns, read, (row) => row.heading);
  }
  if (entries.size === 0 && findings.problems.length === 0)
    throw new BadFile("Every balance in the file is blank.");

  const changes = noChanges("balances");
  for (const [key, { record }] of entries) put(changes, record, stored.get(key));
  return changes;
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

/** "37:30" is 37.5 hours. */
function clockTimeAsHours(cell: Cell | undefined): Cell | undefined {
  const [, sign, hours, minutes] = /^(-?)(\d+):([0-5]\d)(?: ?h[a-z]*)?$/i.exec(textOf(cell)) ?? [];
  return hours ? { number: `${sign}${Number(hours) + Number(minutes) / 60}` } : cell;
}

function yearIn(table: Table<BalanceField>, row: Row, sharedYear: number | undefined): number {
  const text = table.text(row, "year");
  const year = text ? yearOf(text) : sharedYear;
  if (year) return year;
  if (!text) throw new BadRow("The year is missing. Fill it in, or give --year.");
  throw new BadRow(
    `${quoted(text)} is not a calendar year. Give --year with --map "ignore=${table.fields.year?.label}".`,
  );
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
