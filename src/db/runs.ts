import type { Thread } from "../agent/lease.js";
import type { Database } from "./database.js";
import type { Tables } from "./tables.js";

export type RunRecord = Tables["runs"];
export type RunStatus = RunRecord["status"];

/** What any replica can know of a run. It holds no text. */
export interface Runs {
  add(id: string, threadId: string, employeeId: string): Promise<RunRecord>;
  end(id: string, status: RunStatus): Promise<void>;
  /** Newest first. */
  of(thread: Thread): Promise<RunRecord[]>;
  dropOld(): Promise<void>;
}

const KEPT_MS = 24 * 60 * 60 * 1000;
// A run frees its thread a moment before its end is recorded.
const RECORDING_MS = 2000;

export function runStore(database: Database): Runs {
  return {
    async add(id, thread_id, employee_id) {
      const now = Date.now();
      const run: RunRecord = {
        id,
        thread_id,
        employee_id,
        status: "running",
        created_at: now,
        updated_at: now,
      };
      await database.sql.insertInto("runs").values(run).execute();
      return run;
    },
    async end(id, status) {
      await database.sql
        .updateTable("runs")
        .set({ status, updated_at: Date.now() })
        .where("id", "=", id)
        .execute();
    },
    async of(thread) {
      const runs = await database.sql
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
    },
    async dropOld() {
      await database.sql
        .deleteFrom("runs")
        .where("created_at", "<", Date.now() - KEPT_MS)
        .execute();
    },
  };
}
