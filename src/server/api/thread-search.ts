import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Thread } from "../../agent/lease.js";
import type { Agent } from "../../app/agent.js";
import { giveWay } from "../../common/async.js";
import type { Fields } from "../../common/json.js";
import { stateOf } from "./owned-threads.js";
import { wireMetadata, wireThread } from "./wire.js";

export const threadQuery = z.object({
  metadata: z.record(z.string(), z.unknown()).nullish(),
  ids: z.array(z.string()).nullish(),
  status: z.enum(["idle", "busy", "interrupted", "error"]).nullish(),
  values: z.strictObject({}, "Threads cannot be searched by their values.").nullish(),
  sort_by: z.enum(["created_at", "updated_at"]).default("created_at"),
  sort_order: z.enum(["asc", "desc"]).default("desc"),
  select: z.array(z.string()).nullish(),
  limit: z.int().min(1).max(1000).default(10),
  offset: z.int().min(0).default(0),
});

type Query = z.output<typeof threadQuery>;

const FROM_STATE = ["values", "status", "interrupts"];

/** The threads that fit, in order. Each one's state is read only when the query needs it. */
export async function* searchThreads(
  agent: Agent,
  threads: Thread[],
  query: Query,
): AsyncGenerator<Fields> {
  const { ids, metadata, status, select, offset, limit } = query;
  const time = query.sort_by === "created_at" ? "createdAt" : "updatedAt";
  const candidates = threads
    .filter(
      (thread) =>
        (!ids?.length || ids.includes(thread.id)) && holds(wireMetadata(thread), metadata ?? {}),
    )
    .sort((a, b) => (query.sort_order === "asc" ? a[time] - b[time] : b[time] - a[time]));
  const needsState = status || !select || select.some((field) => FROM_STATE.includes(field));

  // With no status to test, the page is known before any state is read.
  let position = status ? 0 : offset;
  for (const thread of candidates.slice(position)) {
    if (position === offset + limit) return;
    if (needsState) await giveWay();
    const shown = wireThread(thread, needsState ? await stateOf(agent, thread.id) : undefined);
    if ((status && shown.status !== status) || position++ < offset) continue;
    yield Object.fromEntries(
      Object.entries(shown).filter(([field]) => select?.includes(field) ?? true),
    );
  }
}

function holds(metadata: Fields, wanted: Fields): boolean {
  return Object.entries(wanted).every(([name, value]) => isDeepStrictEqual(metadata[name], value));
}
