import { dateIn } from "../../../common/dates.js";
import type { Database } from "../../../db/database.js";
import { allRecords, Changes, type Plan, sameRecord } from "../../../import/changes.js";
import type { Job } from "../../../import/importer.js";
import { readTables } from "../../../import/read-tables.js";
import { readSheets } from "../../../import/sheets.js";
import { tableImporter } from "../../../import/table-importer.js";
import { closeLeaveOfRehires } from "../../leave/store.js";
import { Credentials } from "../credentials.js";
import { keepFormerNames } from "../store.js";
import { checkRevisions } from "./checks.js";
import { employeeLayout } from "./layout.js";
import { readEmployees } from "./read-employees.js";
import {
  describeRevisions,
  reviseMissing,
  type Revision,
  revisionOf,
  type StaffJob,
} from "./revisions.js";

export const importer = tableImporter({ layout: employeeLayout, plan });

async function plan(given: Job<StaffJob["settings"]>): Promise<Plan> {
  const days = new Map<string, string>();
  const todayIn = (zone: string): string =>
    days.get(zone) ?? days.set(zone, dateIn(zone, given.now)).get(zone)!;
  const job: StaffJob = { ...given, todayIn };
  const sheets = await readSheets(job);
  const tables = await readTables(job, employeeLayout, sheets);
  const before = new Map((await allRecords(job, "employees")).map((each) => [each.id, each]));
  const entries = await readEmployees(job, tables, before);
  const listed = [...entries.values()].map(({ record, sheet, row }) =>
    revisionOf(job, before.get(record.id), record, { sheet, row }),
  );
  const missing = [...before.values()].filter(({ id }) => !entries.has(id));
  const unread = sheets.filter(({ name }) => !tables.some(({ sheet }) => sheet === name));
  const revisions = [...listed, ...reviseMissing(job, missing, { listed, unread })];
  const everyone = new Map(revisions.map((revision) => [revision.now.id, revision]));
  checkRevisions(job, everyone);
  await describeRevisions(job, everyone);
  return planOf(revisions);
}

function planOf(revisions: Revision[]): Plan {
  const changes = new Changes("employees", ["id"]);
  for (const { old, now, place } of revisions) if (place || now !== old) changes.put(now, old);
  return {
    counts: changes.counts,
    async write(request) {
      await endAccess(request.database, revisions);
      await closeLeaveOfRehires(request.database, changes.toWrite);
      await keepFormerNames(request.database, changes.toWrite);
      await changes.write(request);
    },
  };
}

/** Leaving ends a person's tokens and sessions, and a new email their sessions. */
async function endAccess(database: Database, revisions: Revision[]): Promise<void> {
  for (const { old, now, was, is } of revisions) {
    if (!old || sameRecord(old, now)) continue;
    // Someone who left by date alone still has their tokens, which must not work when they return.
    if (was === "left" || is === "left" || (was === "active" && is === "joining")) {
      await new Credentials(database).revokeAllOf(now.id);
    } else if (old.email && old.email !== now.email) {
      await database.sql
        .deleteFrom("credentials")
        .where((eb) => eb.and({ employee_id: now.id, kind: "session" }))
        .execute();
    }
  }
}
