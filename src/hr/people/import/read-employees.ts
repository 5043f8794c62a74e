import { isTimeZone } from "../../../common/dates.js";
import { type Cell, textOf, wordsOf } from "../../../import/cell.js";
import { addOnce, type Entry } from "../../../import/changes.js";
import { countryCode, onlyZoneOf } from "../../../import/codes.js";
import { dateReader, type DateReader } from "../../../import/dates.js";
import { BadFile, BadRow, quoted } from "../../../import/findings.js";
import { eachRow } from "../../../import/importer.js";
import type { Row, Table } from "../../../import/table.js";
import { assertWholeId, Directory, nameAndId, nameIn } from "./directory.js";
import { type EmployeeField, roleOf, workWeekOf } from "./layout.js";
import { firstNameFirst } from "./names.js";
import type { EmployeeRecord, StaffJob } from "./revisions.js";
import {
  conflictIn,
  headsLeavers,
  namesLeavers,
  type Stated,
  type Status,
  statusOf,
  tenureOf,
} from "./tenure.js";

const NOBODY = /^(na|no (manager|supervisor)|not (applicable|assigned)|unassigned)$/i;
const WINDOWS_ZONES = new Map<string | undefined, string>([
  ["india", "Asia/Kolkata"],
  ["gmt", "Europe/London"],
  ["eastern", "America/New_York"],
  ["central", "America/Chicago"],
  ["mountain", "America/Denver"],
  ["pacific", "America/Los_Angeles"],
]);

/** Each person whom the file lists, by id. `before` are the stored ones. */
export async function readEmployees(
  job: StaffJob,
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

interface EmployeeSource {
  job: StaffJob;
  table: Table<EmployeeField>;
  stored: Directory<EmployeeRecord>;
  dates: DateReader;
}

/** A row laid over the stored person or the defaults. Its manager is resolved once all are read. */
function readEmployee(source: EmployeeSource, row: Row): EmployeeRecord {
  const { job, table, dates } = source;
  const { company } = job.settings;
  const { id, name, old } = identify(source, row);

  function read<T>(
    field: EmployeeField,
    parse: (text: string, label: string) => T | undefined,
    expected: string,
  ): T | undefined {
    const text = table.text(row, field);
    const value = text ? parse(text, table.fields[field]?.label ?? "") : undefined;
    if (!text || value) return value;
    throw new BadRow(`${quoted(text)} in "${table.fields[field]?.title}" is not ${expected}.`);
  }
  /** A blank cell clears the value; an absent column keeps it. */
  const unlessAbsent = <T>(field: EmployeeField, value?: T, kept: T | null = null): T | null =>
    table.fields[field] ? value || null : kept;

  const ownCountry =
    read("country", countryCode, "a country") ?? old?.country ?? job.options.country;
  const country = ownCountry ?? (old ? null : (countryCode(company.country ?? "") ?? null));
  // Someone who moves country, or is first given one, does not keep the old clock.
  const hasNewCountry =
    country && country !== old?.country && (ownCountry || company.timeZone === "UTC");
  const timeZone =
    read("timeZone", timeZoneOf, "a time zone such as Europe/London") ??
    (hasNewCountry ? onlyZoneOf(country) : undefined) ??
    old?.time_zone ??
    company.timeZone;
  const dateOf = (field: EmployeeField): string | null | undefined =>
    table.fields[field] && (dates.in(table, row, field) ?? null);
  const status = read("status", statusOf, "a status such as active or left") ?? "unsaid";
  const stated: Stated = {
    ...statusBeside(status, table, row),
    hireDate: dateOf("rehireDate") ?? dateOf("hireDate"),
    leavingDate: dateOf("leavingDate"),
  };
  const today = job.todayIn(timeZone);
  const tenure = tenureOf(stated, old, today);
  const conflict = conflictIn(stated, old, tenure, today);
  if (conflict) job.findings.person(conflict.heading, { id, name }, conflict.detail);
  return {
    id,
    name,
    email: unlessAbsent("email", read("email", emailOf, "an email address"), old?.email),
    manager_id: unlessAbsent<string>("manager", undefined, old?.manager_id),
    role:
      unlessAbsent("role", read("role", roleOf, "a role: employee or hr"), old?.role) ?? "employee",
    country,
    time_zone: timeZone,
    calendar:
      table.text(row, "calendar") ||
      old?.calendar ||
      job.options.calendar ||
      (old ? null : (company.calendar ?? null)),
    work_week:
      read("workWeek", workWeekOf, "a work week such as Mon-Fri") ??
      old?.work_week ??
      company.workWeek,
    ...tenure,
    job_title: unlessAbsent("jobTitle", table.text(row, "jobTitle"), old?.job_title),
    department: unlessAbsent("department", table.text(row, "department"), old?.department),
  };
}

/** A row's status, given that its heading or a second column can also say that they have left. */
function statusBeside(
  status: Status,
  table: Table<EmployeeField>,
  row: Row,
): Pick<Stated, "status" | "statusText"> {
  const statusText = table.text(row, "status");
  const second = /^(y|yes|true|1|x)$/i.test(table.text(row, "hasLeft"))
    ? "Left"
    : table.text(row, "secondStatus");
  // There, T and I may as well mean temporary and intern. Someone on leave may be called inactive.
  const saysLeft = !/^[ti]$/i.test(second) && statusOf(second) === "left";
  if (status === "active" && saysLeft && !/leave/i.test(statusText))
    return { status: "either", statusText: `${statusText}, ${second}` };
  const isLeaver = status === "unsaid" && (saysLeft || headsLeavers(row.heading || table.sheet));
  return { status: isLeaver ? "resigned" : status, statusText };
}

function identify(
  { table, stored }: EmployeeSource,
  row: Row,
): { id: string; name: string; old: EmployeeRecord | undefined } {
  const written = nameAndId(nameIn(table, row));
  const inIdColumn = nameAndId(table.text(row, "id"));
  const cell = inIdColumn.id ?? (table.cell(row, "id") || written.id);
  if (!cell) throw new BadRow("The employee id is missing.");
  const given = firstNameFirst(written.name || (inIdColumn.id ? inIdColumn.name : ""));

  const old = stored.withId(cell, given);
  if (!old) assertWholeId(cell);
  const id = old?.id ?? textOf(cell);
  if (!old && /^\D+ \D+$/.test(id)) throw new BadRow(`${quoted(id)} is not an employee id.`);
  const name = given || old?.name;
  if (!name) throw new BadRow(`Employee ${id} is new, and the name is missing.`);
  return { id, name, old };
}

/** Abbreviations are refused: the runtime reads BST as Bangladesh. */
function timeZoneOf(text: string): string | undefined {
  if (/^(utc|gmt)$/i.test(text)) return "UTC";
  const written = text.replace(/^\(.*?\) ?/, "");
  const region = /^(\w+) (standard )?time( us (and )?canada)?$/.exec(wordsOf(written))?.[1];
  const name = WINDOWS_ZONES.get(region) ?? written.replaceAll(" ", "_");
  return name.includes("/") && isTimeZone(name) ? name : undefined;
}

function emailOf(text: string): string | undefined {
  return /^[^\s@,;<>]+@[^\s@,;<>]+$/.test(text) ? text.toLowerCase() : undefined;
}
