import { giveWay } from "../common/async.js";
import { describeError } from "../common/log.js";
import { removeThread } from "../db/threads.js";
import { capabilities } from "../hr/index.js";
import type { Agent } from "./agent.js";
import type { Core } from "./core.js";

const HOUR_MS = 3_600_000;

/** Now and every hour, deletes erased people's files from this disk, and `agent`'s expired conversations. */
export function startRetention(core: Core, agent?: Agent): void {
  let sweeping: Promise<unknown> = Promise.resolve();
  const sweep = (): void => {
    sweeping = sweeping
      .then(() => sweepFiles(core))
      .then(() => agent && deleteExpiredThreads(core, agent))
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

export async function sweepFiles({ database, folder }: Core): Promise<void> {
  for (const rule of capabilities.flatMap(({ tables }) => Object.values(tables)))
    await rule.sweep?.(database, folder);
}

export async function deleteExpiredThreads(core: Core, agent: Agent): Promise<void> {
  const days = core.config.settings.threadRetentionDays;
  if (days === null) return;
  const cutoff = Date.now() - days * 24 * HOUR_MS;
  const expired = await core.database.sql
    .selectFrom("threads")
    .select("id")
    .where("updated_at", "<", cutoff)
    .execute();
  for (const { id } of expired) {
    const thread = await agent.threads.find(id);
    if (thread && thread.updatedAt < cutoff) await deleteIdleThread(core, agent, id);
    await giveWay();
  }
}

/** False while a run holds the thread: that run would write the conversation back. */
export async function deleteIdleThread(
  { database }: Core,
  { threads, checkpointer }: Agent,
  id: string,
): Promise<boolean> {
  const lease = await threads.lease(id);
  if (!lease) return false;
  try {
    await checkpointer.deleteThread(id);
    await removeThread(database, id);
    return true;
  } finally {
    await lease.release();
  }
}
