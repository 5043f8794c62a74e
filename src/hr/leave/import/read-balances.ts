import { addDays } from "../../../common/dates.js";
import { type Cell, cleanText, isBlank, textOf, wordsOf } from "../../../import/cell.js";
import { allRecords } from "../../../import/changes.js";
import { dateReader, type DateReader, parseYear, yearInTitles } from "../../../import/dates.js";
import { BadFile, BadRow, type Place, quoted } from "../../../import/findings.js";
import { keyIndexes } from "../../../import/header.js";
import { eachRow, type Job } from "../../../import/importer.js";
import {
  decimalMarkOf,
  figureOf,
  readDecimal,
  TotalsChecker,
  toUnits,
} from "../../../import/numbers.js";
import { readTables } from "../../../import/read-tables.js";
import { type Column, type Row, type Table, textAt } from "../../../import/table.js";
import { Owners, type Person } from "../../people/import/directory.js";
import { REPORT_LINES } from "../../people/import/layout.js";
import {
  type BalanceField,
  balanceLayout,
  inOtherUnit,
  isLeaveColumn,
  leaveTypeOf,
  leaveTypeOfSheet,
  type Unit,
  unitOf,
} from "./layout.js";

declare module "../../../import/report.js" {
  interface ImportOptions {
    leaveType?: string | undefined;
  }
}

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
  const tables = await readTables(job, balanceLayout);
  const owners = new Owners(await allRecords(job, "employees"));
  const dates = dateReader(tables, options);
  const totals = new TotalsChecker(findings);
  const stated: StatedBalance[] = [];

  for (const table of tables) {
    const yearOf = yearReader(job, table, { tables, dates });
    const { balance } = table.fields;
    const isAlone = balance !== undefined;
    const columns = balance
      ? [balance, inOtherUnit(balance, table.others) ?? []].flat()
      : table.others.filter(isLeaveColumn);
    for (const { title } of columns) findings.column(title, "balance");
    const mark = options.decimal ?? decimalMarkOf(table.rows, columns);
    const style = { mark, decimals: 3, accepts: (unit: string) => !!unitOf(unit) };
    const read = ({ cells }: Row, { index, title }: Column): string | undefined =>
      readDecimal(asFigure(cells[index]), title, style);

    await eachRow(job, ungrouped(table), (row) => {
      const place = { sheet: row.sheet, row: row.row };
      const [owner, year] = [owners.of(table, row), yearOf(row)];
      // A balance in days and again in hours is one balance.
      const wanted = balance ? [columns.find((each) => read(row, each)) ?? balance] : columns;
      for (const column of wanted) {
        const [decimal, written] = [read(row, column), textAt(row, column)];
        if (!decimal && !written && !table.text(row, "leaveType") && balance) continue;
        const thousandths = decimal ? (toUnits(decimal, 3, true) ?? Infinity) : undefined;
        if (Math.abs(thousandths ?? 0) > MOST_THOUSANDTHS)
          throw new BadRow(`"${column.title}" is too large for a leave balance.`);
        const type = balance ? typeIn(job, table, row) : leaveTypeOf(column);
        const unit = decimal ? unitIn(table, row, column) : undefined;
        stated.push({ ...place, owner, year, type, unit, thousandths, written, isAlone });
      }
    });
    totals.check(table, columns, read, (row) => row.heading);
  }
  owners.checkNames(job);
  return stated;
}

/** "37:30" is 37.5 hours, "Nil" is none left, and "Unlimited" is no figure. */
function asFigure(cell: Cell | undefined): Cell | undefined {
  if (/^unlimited$/i.test(textOf(cell))) return undefined;
  if (/^nil$/i.test(textOf(cell))) return "0";
  const [, sign, hours, minutes] = /^(-?)(\d+):([0-5]\d)(?: ?h[a-z]*)?$/i.exec(textOf(cell)) ?? [];
  return hours ? { number: `${sign}${Number(hours) + Number(minutes) / 60}` } : cell;
}

function typeIn({ options }: Job, table: Table<BalanceField>, row: Row): string {
  const type =
    table.text(row, "leaveType") ||
    cleanText(options.leaveType ?? "") ||
    row.heading ||
    leaveTypeOfSheet(table.sheet);
  if (type) return type.replace(/^leave type: ?/i, "");
  if (table.fields.leaveType) throw new BadRow("The leave type is missing.");
  throw new BadFile("The file has no Leave Type column. Name the type with --leave-type.");
}

function unitIn(table: Table<BalanceField>, row: Row, column: Column): Unit | undefined {
  const text = table.text(row, "unit");
  if (text && !unitOf(text)) throw new BadRow(`${quoted(text)} is not a unit: days or hours.`);
  const written = textAt(row, column);
  if (written.includes(":")) return "hours";
  const [above = ""] = /(\bin |\(|\bunits?:? )(hours|days)\b/i.exec(table.titles.join("\n")) ?? [];
  const beside = figureOf(written)?.unit ?? "";
  return unitOf(text) ?? unitOf(beside) ?? unitOf(column.title) ?? unitOf(above);
}

/**
 * Gives each row what a grouped report says only once. Where the first row names a person, rows
 * without one are that person's too. Otherwise a leave type with no person heads the rows below it.
 */
function ungrouped(table: Table<BalanceField>): Row[] {
  const { rows, fields } = table;
  const personColumns = keyIndexes(balanceLayout, table);
  const namesPerson = ({ cells }: Row): boolean =>
    personColumns.some((index) => !isBlank(cells[index]));
  const typeOf = (row: Row): string => textAt(row, fields.leaveType);
  const isByPerson = rows.slice(0, 1).some(namesPerson);
  let head: Row | undefined;
  return rows.flatMap((row) => {
    const isTypeAlone = typeOf(row) !== "" && !namesPerson(row);
    if (isByPerson ? !isTypeAlone : isTypeAlone) {
      head = row;
      return isByPerson ? row : [];
    }
    if (head?.heading !== row.heading) return row;
    if (!isByPerson) return { ...row, heading: typeOf(head) };
    const cells = [...row.cells];
    for (const index of personColumns) cells[index] = head.cells[index] ?? "";
    return { ...row, cells };
  });
}

const ONLY_CALENDAR_YEARS = "Balances are kept by calendar year, from January to December";
/** "2026-27", "FY26/27", or "Apr 2026 to Mar 2027"; not the date 2026-12-31. */
const TWO_YEARS =
  /(?<![\d/.-])(?:20)?(\d\d)(?: ?[-–/] ?|\b.{1,20}\b(?=20\d\d))(?:20)?(\d\d)\b(?![-/.]\d)/g;

function spansTwoYears(text: string): boolean {
  return [...text.matchAll(TWO_YEARS)].some(([, from, to]) => Number(to) === Number(from) + 1);
}

/** Gives a function that finds the calendar year of a row's balances. */
function yearReader(
  { options, findings }: Job,
  table: Table<BalanceField>,
  { tables, dates }: { tables: Table<BalanceField>[]; dates: DateReader },
): (row: Row) => number {
  const { year, from, to } = table.fields;
  const { namesTheYear } = REPORT_LINES;
  const shared =
    options.year ?? yearInTitles([table], namesTheYear) ?? yearInTitles(tables, namesTheYear);
  if (!year && !(from && to) && !shared)
    throw new BadFile("The file has no Year column. Give the leave year with --year.");
  const periods = table.others
    .filter(({ title }) => /\b(year|period|fy|cycle)$/.test(wordsOf(title)))
    .map(({ index }) => textOf(table.rows[0]?.cells[index]));
  for (const text of [...table.titles, ...periods].filter(spansTwoYears))
    findings.note(`${ONLY_CALENDAR_YEARS}, although the file says`, quoted(text));

  const refusal = (what: string, label = ""): BadRow =>
    new BadRow(
      `${what} is not a calendar year. ${ONLY_CALENDAR_YEARS}. To keep it as one, give --year with --map "ignore=${label}".`,
    );
  return (row) => {
    const [start, end] =
      from && to ? [dates.in(table, row, "from"), dates.in(table, row, "to")] : [];
    const isInOneYear = start?.slice(0, 4) === end?.slice(0, 4);
    if (start && end && !isInOneYear && end <= addDays(start, 366))
      throw refusal(`${start} to ${end}`, to?.label);
    const text = table.text(row, "year");
    if (text && !parseYear(text)) throw refusal(quoted(text), year?.label);
    const found = parseYear(text) ?? shared ?? (isInOneYear && parseYear(start?.slice(0, 4) ?? ""));
    if (!found) throw new BadRow("The year is missing. Fill it in, or give --year.");
    return found;
  };
}
