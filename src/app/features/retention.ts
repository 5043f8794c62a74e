import { describeError } from "../../runtime/steps/contain.js";
import type { Agent } from "../agent.js";
import type { Core } from "../core.js";

const HOUR_MS = 3_600_000;

/** Deletes conversations past `threadRetentionDays`, now and every hour. */
export function startRetention(core: Core, agent: Agent): void {
  if (core.config.settings.threadRetentionDays === null) return;
  let sweeping: Promise<unknown> = Promise.resolve();
  const sweep = (): void => {
    sweeping = sweeping
      .then(() => deleteExpiredThreads(core, agent))
      .catch((error: unknown) =>
        core.log.error({ cause: describeError(error) }, "Retention failed"),
      );
  };
  sweep();
  const timer = setInterval(sweep, HOUR_MS).unref();
  core.onClose(() => {
    clearInterval(timer);
    return sweeping;
  });
}

export async function deleteExpiredThreads(
  { config, database }: Core,
  { threads, checkpointer }: Agent,
): Promise<void> {
  const cutoff = Date.now() - (config.settings.threadRetentionDays ?? Infinity) * 24 * HOUR_MS;
  const expired = await database.sql
    .selectFrom("threads")
    .select("id")
    .where("updated_at", "<", Math.max(0, cutoff))
    .execute();
  for (const { id } of expired) {
    if (((await threads.find(id))?.updatedAt ?? Infinity) >= cutoff) continue;
    const lease = await threads.lease(id);
    if (!lease) continue;
    try {
      await checkpointer.deleteThread(id);
      await database.sql.deleteFrom("threads").where("id", "=", id).execute();
    } finally {
      await lease.release();
    }
  }
}
