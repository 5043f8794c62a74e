import { nameWithId } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import { leaveAfter } from "../../leave/store/requests.js";
import type { EmployeeRecord, Revision } from "./revision.js";

type Everyone = Map<string, Revision>;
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
export async function describeRevisions(
  { database, findings }: Job,
  everyone: Everyone,
): Promise<void> {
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
      cancelled.set(revision, [...(cancelled.get(revision) ?? []), `${start} to ${end}`]);
  }
  for (const [{ now }, dates] of cancelled)
    findings.person("Booked leave is cancelled after their last day", now, dates.join("; "));
}
