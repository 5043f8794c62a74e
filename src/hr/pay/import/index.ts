import { addDays } from "../../../common/dates.js";
import { addOnce, allRecords, Changes, type Entry, type Plan } from "../../../import/changes.js";
import { dateReader, findDates, findMonths } from "../../../import/dates.js";
import { BadRow } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/importer.js";
import { TotalsChecker } from "../../../import/numbers.js";
import { readTables } from "../../../import/read-tables.js";
import { type Row, textAt } from "../../../import/table.js";
import { tableImporter } from "../../../import/table-importer.js";
import { assertEmployees, Owners, type Person } from "../../people/import/directory.js";
import { payslipLayout } from "./layout.js";
import { checkLineTotals, withRowPerSlip } from "./lines.js";
import { payRunReader } from "./period.js";
import { slipReader } from "./read-slip.js";
import { reconcile, type Slip } from "./reconcile.js";

type SlipsByEmployee = Map<Person, Map<string, Entry<Slip>>>;

const MOST_SLIPS_EACH = 1000;
const EMPLOYEES_PER_QUERY = 200;
/** How far a corrected period may end from the stored one. */
const NEARBY_DAYS = 31;

export const importer = tableImporter({
  layout: payslipLayout,
  assertReady: assertEmployees,
  plan,
});

async function plan(job: Job): Promise<Plan> {
  const slips = await readSlips(job);
  const changes = new Changes("payslips", [
    "employee_id",
    "period_end",
    "period_start",
    "pay_date",
  ]);
  const people = [...slips].sort(([a], [b]) => (a.id < b.id ? -1 : 1));
  for (let at = 0; at < people.length; at += EMPLOYEES_PER_QUERY) {
    const batch = people
      .slice(at, at + EMPLOYEES_PER_QUERY)
      .map(([owner, own]) => ({ owner, entries: [...own.values()] }));
    const ends = batch
      .flatMap(({ entries }) => entries.map(({ record }) => record.period_end))
      .sort();
    const ids = batch.map(({ owner }) => owner.id);
    const stored = await job.database.sql
      .selectFrom("payslips")
      .selectAll()
      .where("employee_id", "in", ids)
      .where("period_end", ">=", addDays(ends[0]!, -NEARBY_DAYS))
      .where("period_end", "<=", addDays(ends.at(-1)!, NEARBY_DAYS))
      .execute();
    for (const { owner, entries } of batch) {
      const own = stored.filter((slip) => slip.employee_id === owner.id);
      reconcile(job, changes, { owner, entries, stored: own });
    }
  }
  return changes;
}

async function readSlips(job: Job): Promise<SlipsByEmployee> {
  const { findings, options } = job;
  const written = await readTables(job, payslipLayout);
  const tables = written.map((table) => withRowPerSlip(table, findings));
  const owners = new Owners(await allRecords(job, "employees"));
  const dates = dateReader(tables, options);
  const totals = new TotalsChecker(findings);
  const slips: SlipsByEmployee = new Map();
  for (const [index, table] of tables.entries()) {
    // A header that only repeats for a new page stays under the earlier title.
    const previous = tables[index - 1];
    const isUndated = !table.titles.some(
      (line) => findDates(line).length + findMonths(line).length > 0,
    );
    if (previous && previous.sheet === table.sheet && isUndated) table.titles = previous.titles;
    const payRunOf = payRunReader(table, dates, options);
    const reader = slipReader(job, table);
    await eachRow(job, table.rows, (row) => {
      const owner = owners.of(table, row);
      const record: Slip = { employee_id: owner.id, ...payRunOf(row), ...reader.read(row) };
      const { period_start, period_end, pay_date } = record;
      const own = slips.get(owner) ?? new Map<string, Entry<Slip>>();
      if (own.size === MOST_SLIPS_EACH)
        throw new BadRow(`The limit is ${MOST_SLIPS_EACH} slips for one employee.`);
      slips.set(owner, own);
      const entry = { sheet: row.sheet, row: row.row, record };
      const what = `The payslip of ${owner.id} for ${period_start} to ${period_end}`;
      addOnce(own, [period_start, period_end, pay_date].join(), entry, what, findings);
    });
    const currencyOf = (row: Row): string => textAt(row, table.fields.currency);
    totals.check(table, reader.columns, reader.amounts.decimal, currencyOf);
  }
  if (findings.problems.length === 0) checkLineTotals(job, written);
  owners.checkNames(job);
  return slips;
}
