import { BadRow, quoted } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import type { EmployeeField } from "../../../import/layouts.js";
import { textOf } from "../../../import/table/cell.js";
import type { Row, Table } from "../../../import/table/table.js";
import { countryCode, onlyZoneOf } from "../../../import/values/country.js";
import type { DateReader } from "../../../import/values/date-reader.js";
import { assertWholeId, type Directory, nameAndId, nameIn } from "./directory.js";
import { firstNameFirst } from "./names.js";
import type { EmployeeRecord } from "./revision.js";
import {
  conflictIn,
  headsLeavers,
  type Stated,
  type Status,
  statusOf,
  tenureOf,
} from "./tenure.js";
import { emailOf, roleOf, timeZoneOf, workWeekOf } from "./words.js";

export interface EmployeeSource {
  job: Job;
  table: Table<EmployeeField>;
  stored: Directory<EmployeeRecord>;
  dates: DateReader;
}

/** A row laid over the stored person or the defaults. Its manager is resolved once all are read. */
export function readEmployee(source: EmployeeSource, row: Row): EmployeeRecord {
  const { job, table, dates } = source;
  const { options, company } = job;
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
  const unlessAbsent = <T>(
    field: EmployeeField,
    value: T | undefined,
    kept: T | null = null,
  ): T | null => (table.fields[field] ? value || null : kept);

  const ownCountry = read("country", countryCode, "a country") ?? old?.country ?? options.country;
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
  const tenure = tenureOf(stated, old, job.todayIn(timeZone));
  const conflict = conflictIn(stated, old, tenure, job.todayIn(timeZone));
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
      options.calendar ||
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
