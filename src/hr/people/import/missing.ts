import { BadFile, nameWithId, quoted } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import { employeeLayout } from "../../../import/layouts.js";
import { type Sheet, textOf } from "../../../import/table/cell.js";
import { headerReader } from "../../../import/table/header.js";
import { type EmployeeRecord, type Revision, revisionOf } from "./revision.js";
import { leftBy, namesLeavers } from "./tenure.js";

/** A file that lacks more than this many people, and this share of them, is taken for a partial one. */
const MOST_MISSING = { people: 10, share: 1 / 3 };

/** The stored people whom the file does not list. With `replace`, they have left. */
export function reviseMissing(
  job: Job,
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

function assertNotOnOtherSheets(
  { options }: Job,
  leavers: EmployeeRecord[],
  unread: Sheet[],
): void {
  for (const { name = "", rows } of unread.filter((sheet) => !namesLeavers(sheet.name ?? ""))) {
    const column = headerReader(employeeLayout, options.map).find(rows)?.fields.id;
    const ids = new Set(rows.flatMap((row) => (column ? [row[column.index]] : row).map(textOf)));
    const person = leavers.find(({ id }) => ids.has(id) || ids.has(id.replace(/^0+/, "")));
    if (!person) continue;
    throw new BadFile(
      `--replace would mark ${nameWithId(person)} as left, who is on the sheet ${quoted(name)}, which was not read. Import every sheet of staff, or leave out --replace.`,
    );
  }
}
