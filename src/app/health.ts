import { statfs } from "node:fs/promises";
import { within } from "../common/async.js";
import { StorageError } from "../common/errors.js";
import { rateLimitStore } from "../db/counters.js";
import { type Database, writeSetting } from "../db/database.js";
import { DISK_FULL, NO_ANSWER } from "../db/faults.js";
import { hasEmployees } from "../hr/people/store.js";

const ANSWER_MS = 2000;
const LOCKED_MS = 100;
// SQLite can go on writing into its log for a while after the disk has filled.
const LEAST_FREE_BYTES = 128 * 1024;

/** Gives the check that the database can be read and written, which throws when it cannot. */
export function healthCheck(database: Database): () => Promise<void> {
  const { location } = database;
  let recordsWritten: Promise<void> | undefined;

  async function check(): Promise<void> {
    await rateLimitStore(database).take("health", { calls: 1, perSeconds: 1 });
    if (!(await hasEmployees(database))) throw new StorageError("The database holds no employees.");
    if (location.kind !== "sqlite") return;
    const { bavail, bsize } = await statfs(location.folder);
    if (bavail * bsize < LEAST_FREE_BYTES) throw new StorageError(DISK_FULL);
    recordsWritten ??= writeSetting(database, "health", String(Date.now())).finally(
      () => (recordsWritten = undefined),
    );
    // An import that holds the records' lock is no fault.
    await within(LOCKED_MS, recordsWritten);
  }

  return async () => {
    const answered = check().then(() => true);
    if (!(await within(ANSWER_MS, answered))) throw new StorageError(NO_ANSWER);
  };
}
