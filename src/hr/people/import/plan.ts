import { addOnce, type Entry, noChanges, put, sameRecord } from "../../../import/changes.js";
import { BadFile, BadRow, quoted } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/job.js";
import { type EmployeeField, employeeLayout } from "../../../import/layouts.js";
import { allRecords, type Changes } from "../../../import/store.js";
import { type Cell, textOf } from "../../../import/table/cell.js";
import { readSheets, tablesIn } from "../../../import/table/read-tables.js";
import type { Table } from "../../../import/table/table.js";
import { dateReader } from "../../../import/values/date-reader.js";
import { describeRevisions } from "./describe.js";
import { Directory } from "./directory.js";
import { checkHrRemains, checkNamesakes, checkSamePeople, checkUpload } from "./identity.js";
import { dropMisnamedColumns } from "./misnamed-columns.js";
import { reviseMissing } from "./missing.js";
import { readEmployee } from "./read-employee.js";
import { checkCycles, checkEmails } from "./relations.js";
import { type EmployeeRecord, type Revision, revisionOf } from "./revision.js";
import { namesLeavers } from "./tenure.js";

const NOBODY = /^(na|no (manager|supervisor)|not (applicable|assigned)|unassigned)$/i;

export async function planEmployees(job: Job): Promise<Changes<"employees">> {
  const sheets = await readSheets(job, employeeLayout);
  const tables = tablesIn(job, sheets, employeeLayout, dropMisnamedColumns);
  const before = new Map(
    (await allRecords(job.database, "employees")).map((each) => [each.id, each]),
  );
  const entries = await readEntries(job, tables, before);
  const listed = [...entries.values()].map(({ record, sheet, row }) =>
    revisionOf(job, before.get(record.id), record, { sheet, ...(row && { row }) }),
  );
  const missing = [...before.values()].filter(({ id }) => !entries.has(id));
  const unread = sheets.filter(({ name }) => !tables.some(({ sheet }) => sheet === name));
  const revisions = [...listed, ...reviseMissing(job, missing, { listed, unread })];
  const everyone = new Map(revisions.map((revision) => [revision.now.id, revision]));

  checkEmails(everyone, job.findings);
  checkCycles(everyone, job.findings);
  checkSamePeople(job, revisions);
  checkNamesakes(job, revisions);
  checkUpload(job, revisions);
  checkHrRemains(job, revisions);
  await describeRevisions(job, everyone);
  return changesOf(revisions);
}

function changesOf(revisions: Revision[]): Changes<"employees"> {
  const changes = noChanges("employees");
  for (const { old, now, was, is, place } of revisions) {
    if (place || now !== old) put(changes, now, old);
    if (!old || sameRecord(old, now)) continue;
    // Someone who left by date alone still has their tokens, which must not work when they return.
    if (was === "left" || is === "left" || (was === "active" && is === "joining"))
      changes.revoke.push(now.id);
    else if (old.email && old.email !== now.email) changes.signOut.push(now.id);
  }
  return changes;
}

async function readEntries(
  job: Job,
  tables: Table<EmployeeField>[],
  before: Map<string, EmployeeRecord>,
): Promise<Map<string, Entry<EmployeeRecord>>> {
  const { findings } = job;
  const stored = new Directory(before.values());
  const dates = dateReader(tables, job.options);
  const entries = new Map<string, Entry<EmployeeRecord>>();
  const managed: (Entry<EmployeeRecord> & { manager: Cell })[] = [];
  for (const table of tables) {
    assertNotLeavers(table);
    await eachRow(job, table.rows, (row) => {
      const record = readEmployee({ job, table, stored, dates }, row);
      const manager = NOBODY.test(table.text(row, "manager")) ? "" : table.cell(row, "manager");
      const isFirst = !entries.has(record.id);
      // The manager as written, so that two rows that differ only there are seen to differ.
      if (manager) record.manager_id = textOf(manager);
      addOnce(entries, record.id, { ...row, record }, `Employee ${record.id}`, findings);
      if (manager && isFirst) managed.push({ ...row, record, manager });
    });
  }

  const everyone = new Map(before);
  for (const [id, { record }] of entries) everyone.set(id, record);
  const directory = new Directory(everyone.values());
  // A manager whose own row is bad would be reported again by each of their team.
  const isComplete = findings.problems.length === 0;
  await eachRow(job, managed, ({ record, manager }) => {
    record.manager_id = null;
    try {
      const { id } = directory.find(manager);
      if (id === record.id) findings.person("Listed as their own manager, and given none", record);
      else record.manager_id = id;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      const hasBadRow = !isComplete && isListed(tables, manager);
      if (!hasBadRow) throw new BadRow(`Manager: ${error.message}`);
    }
  });
  return entries;
}

function isListed(tables: Table<EmployeeField>[], manager: Cell): boolean {
  return tables.some(
    ({ rows, fields: { id } }) => id && rows.some(({ cells }) => cells[id.index] === manager),
  );
}

function assertNotLeavers({ sheet = "", fields }: Table<EmployeeField>): void {
  if (fields.status || fields.leavingDate || !namesLeavers(sheet)) return;
  throw new BadFile(
    `The sheet ${quoted(sheet)} seems to list leavers, but has no Status column. Add one, or choose a sheet with --sheet.`,
  );
}
