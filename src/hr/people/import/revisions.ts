import type { Tables } from "../../../db/tables.js";
import { type Sheet, textOf } from "../../../import/cell.js";
import { addTo } from "../../../import/changes.js";
import { BadFile, nameWithId, type Place, quoted } from "../../../import/findings.js";
import { HeaderReader } from "../../../import/header.js";
import type { Job } from "../../../import/importer.js";
import type { ConfidentialSettings } from "../../cases/settings.js";
import { leaveAfter } from "../../leave/store.js";
import { type Standing, standingOn } from "../employee.js";
import type { CompanySettings } from "../settings.js";
import { employeeLayout } from "./layout.js";
import { leftBy, namesLeavers } from "./tenure.js";

export interface StaffJob extends Job<{
  company: CompanySettings;
  confidential: ConfidentialSettings;
}> {
  todayIn(timeZone: string): string;
}

export type EmployeeRecord = Tables["employees"];

/** One person before and after the file. Someone whom it does not list has no `place`. */
export interface Revision {
  old: EmployeeRecord | undefined;
  now: EmployeeRecord;
  was: Standing | undefined;
  is: Standing;
  place: Place | undefined;
}

export function revisionOf(
  { todayIn }: StaffJob,
  old: EmployeeRecord | undefined,
  now: EmployeeRecord,
  place?: Place,
): Revision {
  const standingOf = ({ time_zone, hire_date, leaving_date, status }: EmployeeRecord): Standing =>
    standingOn(todayIn(time_zone), { hireDate: hire_date, leavingDate: leaving_date, status });
  return { old, now, was: old && standingOf(old), is: standingOf(now), place };
}

/** A file that lacks more than this many people, and this share of them, is taken for a partial one. */
const MOST_MISSING = { people: 10, share: 1 / 3 };

/** The stored people whom the file does not list. With `replace`, they have left. */
export function reviseMissing(
  job: StaffJob,
  missing: EmployeeRecord[],
  { listed, unread }: { listed: Revision[]; unread: Sheet[] },
): Revision[] {
  const kept = missing.map((old) => revisionOf(job, old, old));
  // Someone whose row is bad only seems to be missing.
  if (!job.options.replace || job.findings.problems.length > 0) return kept;

  const leavers = kept.filter(({ was }) => was !== "left").map(({ now }) => now);
  const staff = leavers.length + listed.filter(({ was }) => was && was !== "left").length;
  assertNotOnOtherSheets(job, leavers, unread);
  if (leavers.length > Math.max(MOST_MISSING.people, staff * MOST_MISSING.share)) {
    throw new BadFile(
      `--replace would mark ${leavers.length} of ${staff} employees as left, so this seems to be only part of the staff. Import it without --replace. If they have all left, list them with the status Left.`,
    );
  }
  return kept.map((revision) => {
    const { now: old, was } = revision;
    return was === "left"
      ? revision
      : revisionOf(job, old, leftBy(job.todayIn(old.time_zone), old));
  });
}

function assertNotOnOtherSheets(job: StaffJob, leavers: EmployeeRecord[], unread: Sheet[]): void {
  for (const { name = "", rows } of unread.filter((sheet) => !namesLeavers(sheet.name ?? ""))) {
    const column = new HeaderReader(employeeLayout, job.options.map).find(rows)?.fields.id;
    const ids = new Set(rows.flatMap((row) => (column ? [row[column.index]] : row).map(textOf)));
    const person = leavers.find(({ id }) => ids.has(id) || ids.has(id.replace(/^0+/, "")));
    if (!person) continue;
    throw new BadFile(
      `--replace would mark ${nameWithId(person)} as left, who is on the sheet ${quoted(name)}, which was not read. Import every sheet of staff, or leave out --replace.`,
    );
  }
}

export type Everyone = Map<string, Revision>;
/** What to say of a person beside their name, or false if the heading is not about them. */
type Detail = (revision: Revision, everyone: Everyone) => string | boolean | null | undefined;

const changeOf =
  (field: keyof EmployeeRecord): Detail =>
  ({ old, now }) =>
    old && old[field] !== now[field] && `${old[field] ?? "none"} → ${now[field] ?? "none"}`;
const isNew = ({ old, is }: Revision): boolean => !old && is !== "left";
const hasJustLeft = ({ was, is }: Revision): boolean => is === "left" && !!was && was !== "left";
const lastDay = ({ now }: Revision): string | true =>
  now.leaving_date ? `last day ${now.leaving_date}` : true;

const newLastDay = ({ old, now }: Revision): string | null =>
  old && old.leaving_date !== now.leaving_date ? now.leaving_date : null;

function managerOf(record: EmployeeRecord, everyone: Everyone): string {
  const manager = everyone.get(record.manager_id ?? "");
  return manager ? nameWithId(manager.now) : "none";
}

/** In the order of the report: access first. */
const HEADINGS: Record<string, Detail> = {
  "Marked as left, and signed out": (r) => r.place && hasJustLeft(r) && lastDay(r),
  "Not in this file, so marked as left and signed out": (r) => !r.place && hasJustLeft(r),
  "Had left, and can sign in again": ({ was, is }) => was === "left" && is === "active",
  "Leaving, with access until the end of their last day": (r) =>
    r.is !== "left" &&
    r.now.leaving_date &&
    r.now.leaving_date !== r.old?.leaving_date &&
    lastDay(r),
  "No longer leaving": ({ old, now, was }) =>
    was !== "left" && old?.leaving_date && !now.leaving_date && `was ${old.leaving_date}`,
  "Joining, with no access before their first day": ({ old, now, was, is }) =>
    is === "joining" &&
    (was !== "joining" || now.hire_date !== old?.hire_date) &&
    `first day ${now.hire_date}`,
  "Given the hr role": ({ old, now }) => now.role === "hr" && old?.role !== "hr",
  "No longer in the hr role": ({ old, now }) => now.role !== "hr" && old?.role === "hr",
  "Name changed": changeOf("name"),
  "Sign-in email changed": changeOf("email"),
  "Not in this file, and still employed (--replace marks them as left)": ({ place, is }) =>
    !place && is !== "left",
  "Left without a manager who can approve their leave": ({ now, is }, everyone) => {
    const manager = everyone.get(now.manager_id ?? "");
    return is !== "left" && manager && hasJustLeft(manager) && managerOf(now, everyone);
  },
  "Manager changed": ({ old, now }, everyone) =>
    old &&
    old.manager_id !== now.manager_id &&
    `${managerOf(old, everyone)} → ${managerOf(now, everyone)}`,
  "Hire date changed": changeOf("hire_date"),
  "Leaving date corrected": (r, everyone) =>
    r.was === "left" && r.is === "left" && changeOf("leaving_date")(r, everyone),
  "Country changed": changeOf("country"),
  "Time zone changed": changeOf("time_zone"),
  "Holiday calendar changed": changeOf("calendar"),
  "Work week changed": changeOf("work_week"),
  "Job title changed": changeOf("job_title"),
  "Department changed": changeOf("department"),
  New: ({ old, is }) => !old && is === "active",
  "New, and already left": (r) => !r.old && r.is === "left" && lastDay(r),
  "No holiday calendar (add a Calendar column, or give --calendar)": (r) =>
    isNew(r) && !r.now.calendar,
  "In UTC (add a Time Zone column)": (r) => isNew(r) && r.now.time_zone === "UTC",
};

/** Says what the file changes for whom. */
export async function describeRevisions(job: StaffJob, everyone: Everyone): Promise<void> {
  const { database, findings } = job;
  for (const [heading, detailOf] of Object.entries(HEADINGS)) {
    for (const revision of everyone.values()) {
      const detail = detailOf(revision, everyone);
      if (detail) findings.person(heading, revision.now, detail === true ? undefined : detail);
    }
  }
  const [earliest] = [...everyone.values()].flatMap((r) => newLastDay(r) ?? []).sort();
  const cancelled = new Map<Revision, string[]>();
  for (const { employee_id, start, end } of earliest ? await leaveAfter(database, earliest) : []) {
    const revision = everyone.get(employee_id);
    if (revision && end > (newLastDay(revision) ?? end))
      addTo(cancelled, revision, `${start} to ${end}`);
  }
  for (const [{ now }, dates] of cancelled)
    findings.person("Booked leave is cancelled after their last day", now, dates.join("; "));
}
