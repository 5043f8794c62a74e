import { setImmediate } from "node:timers/promises";
import { allRecords, type Changes, payslipsOf } from "../../store/imports.js";
import { addOnce, type Entry, noChanges } from "../changes.js";
import { Directory } from "../directory.js";
import { BadRow } from "../findings.js";
import { eachRow, type Job } from "../job.js";
import { payslipLayout } from "../layouts.js";
import { LIMITS } from "../limits.js";
import { textOf } from "../table/cell.js";
import { readTables } from "../table/read-tables.js";
import { totalsChecker } from "../table/totals.js";
import { dateReader } from "../values/date-reader.js";
import { datesIn, monthsIn } from "../values/dates.js";
import { dropNumberedPeriod, payRunReader } from "./period.js";
import { withRowPerSlip } from "./pivot.js";
import { slipReader } from "./read-slip.js";
import { reconcile, type Slip } from "./reconcile.js";

type SlipsByEmployee = Map<string, Map<string, Entry<Slip>>>;

const EMPLOYEES_PER_QUERY = 200;

export async function planPayslips(job: Job): Promise<Changes<"payslips">> {
  const slips = await readSlips(job);
  const changes = noChanges("payslips");
  const ids = [...slips.keys()].sort();
  for (let at = 0; at < ids.length; at += EMPLOYEES_PER_QUERY) {
    const batch = ids
      .slice(at, at + EMPLOYEES_PER_QUERY)
      .map((id) => ({ id, entries: [...(slips.get(id)?.values() ?? [])] }));
    const ends = batch
      .flatMap(({ entries }) => entries.map(({ record }) => record.period_end))
      .sort();
    const stored = await payslipsOf(
      job.database,
      batch.map(({ id }) => id),
      ends[0] ?? "",
      ends.at(-1) ?? "",
    );
    for (const { id, entries } of batch) {
      reconcile(
        job,
        changes,
        entries,
        stored.filter((slip) => slip.employee_id === id),
      );
    }
    await setImmediate();
  }
  return changes;
}

async function readSlips(job: Job): Promise<SlipsByEmployee> {
  const { findings, options } = job;
  const tables = (await readTables(job, payslipLayout, dropNumberedPeriod)).map((table) =>
    withRowPerSlip(table, findings),
  );
  const people = new Directory(await allRecords(job.database, "employees"));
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
      const { id } = people.ownerOf(table, row);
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
      const own = slips.get(id) ?? new Map<string, Entry<Slip>>();
      if (own.size === LIMITS.slipsEach)
        throw new BadRow(`The limit is ${LIMITS.slipsEach} slips for one employee.`);
      slips.set(id, own);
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
  return slips;
}
