import type { Thread } from "../agent/threads.js";
import type { Database } from "./database.js";
import { prepared } from "./prepared.js";
import type { Tables } from "./tables.js";

export type RunRecord = Tables["runs"];
export type RunStatus = RunRecord["status"];

const KEPT_MS = 24 * 60 * 60 * 1000;
// A run frees its thread a moment before its end is recorded.
const RECORDING_MS = 2000;

const insertRun = prepared(({ sql }, run: RunRecord) => sql.insertInto("runs").values(run));

const endRun = prepared(
  ({ sql }, { id, ...ending }: Pick<RunRecord, "id" | "status" | "updated_at">) =>
    sql.updateTable("runs").set(ending).where("id", "=", id),
);

/** What any replica can know of a run. It holds no text. */
export class Runs {
  constructor(private readonly database: Database) {}

  async add(id: string, threadId: string, userId: string): Promise<RunRecord> {
    const now = Date.now();
    const run: RunRecord = {
      id,
      thread_id: threadId,
      employee_id: userId,
      status: "running",
      created_at: now,
      updated_at: now,
    };
    await insertRun(this.database, run);
    return run;
  }

  async end(id: string, status: RunStatus): Promise<void> {
    await endRun(this.database, { id, status, updated_at: Date.now() });
  }

  /** Newest first. */
  async of(thread: Thread): Promise<RunRecord[]> {
    const runs = await this.database.sql
      .selectFrom("runs")
      .selectAll()
      .where("thread_id", "=", thread.id)
      .orderBy("created_at", "desc")
      .execute();
    return runs.map((run, at) => {
      const stoppedAt = runs[at - 1]?.created_at ?? (thread.busy ? Infinity : thread.updatedAt);
      const died = run.status === "running" && stoppedAt < Date.now() - RECORDING_MS;
      return died ? { ...run, status: "error" } : run;
    });
  }

  async dropOld(): Promise<void> {
    const cutoff = Date.now() - KEPT_MS;
    await this.database.sql.deleteFrom("runs").where("created_at", "<", cutoff).execute();
  }
}
