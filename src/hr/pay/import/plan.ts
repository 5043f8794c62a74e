import { addOnce, type Entry, noChanges } from "../../../import/changes.js";
import { BadRow } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/job.js";
import { payslipLayout } from "../../../import/layouts.js";
import { LIMITS } from "../../../import/report.js";
import { type Changes, payslipsOf } from "../../../import/store.js";
import { textOf } from "../../../import/table/cell.js";
import { readTables } from "../../../import/table/read-tables.js";
import { totalsChecker } from "../../../import/table/totals.js";
import { dateReader } from "../../../import/values/date-reader.js";
import { addDays, datesIn, monthsIn } from "../../../import/values/dates.js";
import type { Person } from "../../people/import/directory.js";
import { ownersOfRows } from "../../people/import/owners.js";
import { checkLineTotals } from "./line-totals.js";
import { dropNumberedPeriod, payRunReader } from "./period.js";
import { withRowPerSlip } from "./pivot.js";
import { slipReader } from "./read-slip.js";
import { reconcile, type Slip } from "./reconcile.js";

type SlipsByEmployee = Map<Person, Map<string, Entry<Slip>>>;

const EMPLOYEES_PER_QUERY = 200;
/** How far a corrected period may end from the stored one. */
const NEARBY_DAYS = 31;

export async function planPayslips(job: Job): Promise<Changes<"payslips">> {
  const slips = await readSlips(job);
  const changes = noChanges("payslips");
  const people = [...slips.keys()].sort((a, b) => (a.id < b.id ? -1 : 1));
  for (let at = 0; at < people.length; at += EMPLOYEES_PER_QUERY) {
    const batch = people
      .slice(at, at + EMPLOYEES_PER_QUERY)
      .map((owner) => ({ owner, entries: [...(slips.get(owner)?.values() ?? [])] }));
    const ends = batch
      .flatMap(({ entries }) => entries.map(({ record }) => record.period_end))
      .sort();
    const stored = await payslipsOf(
      job.database,
      batch.map(({ owner }) => owner.id),
      addDays(ends[0] ?? "", -NEARBY_DAYS),
      addDays(ends.at(-1) ?? "", NEARBY_DAYS),
    );
    for (const { owner, entries } of batch) {
      const own = stored.filter((slip) => slip.employee_id === owner.id);
      reconcile(job, changes, { owner, entries, stored: own });
    }
  }
  return changes;
}

async function readSlips(job: Job): Promise<SlipsByEmployee> {
  const { findings, options } = job;
  const written = await readTables(job, payslipLayout, dropNumberedPeriod);
  const tables = written.map((table) => withRowPerSlip(table, findings));
  const owners = await ownersOfRows(job);
  const dates = dateReader(tables, options);
  const checkTotals = totalsChecker(findings);
  const slips: SlipsByEmployee = new Map();
  for (const [index, table] of tables.entries()) {
    // A header that only repeats for a new page stays under the earlier title.
    const previous = tables[index - 1];
    const isUndated = !table.titles.some(
      (line) => datesIn(line).length + monthsIn(line).length > 0,
    );
    if (previous && previous.sheet === table.sheet && isUndated) table.titles = previous.titles;
    const payRunOf = payRunReader(table, dates, options);
    const reader = slipReader(job, table);
    await eachRow(job, table.rows, (row) => {
      const owner = owners.of(table, row);
      const { id } = owner;
      const { start, end, payDate } = payRunOf(row);
      const { currency, gross, deductions, net, components } = reader.read(row);
      const record: Slip = {
        employee_id: id,
        period_start: start,
        period_end: end,
        pay_date: payDate,
        currency,
        gross,
        deductions,
        net,
        components,
      };
      const own = slips.get(owner) ?? new Map<string, Entry<Slip>>();
      if (own.size === LIMITS.slipsEach)
        throw new BadRow(`The limit is ${LIMITS.slipsEach} slips for one employee.`);
      slips.set(owner, own);
      const entry = { sheet: row.sheet, row: row.row, record };
      addOnce(
        own,
        [start, end, payDate].join(),
        entry,
        `The payslip of ${id} for ${start} to ${end}`,
        findings,
      );
    });
    const { currency } = table.fields;
    checkTotals(table, reader.columns, reader.amounts.decimal, ({ cells }) =>
      textOf(currency && cells[currency.index]),
    );
  }
  if (findings.problems.length === 0) checkLineTotals(job, written);
  owners.checkNames();
  return slips;
}
