import { setTimeout as sleep } from "node:timers/promises";
import type { StateSnapshot } from "@langchain/langgraph";
import type { Context } from "hono";
import { ID } from "../../agent/conversations.js";
import type { Thread } from "../../agent/threads.js";
import type { Agent } from "../../app/agent.js";
import { Refusal } from "../refusals.js";
import type { Visited } from "../sign-in.js";

export const POLL_MS = 100;
// Longer than the lease of a replica that has died.
const PATIENCE_MS = 30_000;

/** A signed-in request under /threads/:id. */
export type ThreadRequest = Context<Visited, "/:id">;

/** Another person's thread is as absent as one that never was. */
export async function ownThread({ threads }: Agent, c: ThreadRequest): Promise<Thread> {
  const id = c.req.param("id");
  const thread = ID.test(id) ? await threads.find(id) : undefined;
  if (thread && (c.var.anyone || thread.ownerId === c.var.user.id)) return thread;
  throw new Refusal(404, "There is no such conversation.");
}

export function stateOf(
  { graph }: Agent,
  thread_id: string,
  checkpoint_id?: string,
): Promise<StateSnapshot> {
  return graph.getState({ configurable: { thread_id, checkpoint_id } });
}

/** Tries `take` until the thread, which any replica may hold, lets it give a value. */
export async function whenFree<T>(
  take: () => Promise<T | false | undefined>,
  gone: AbortSignal,
): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  do {
    const taken = await take();
    if (taken) return taken;
    await sleep(POLL_MS);
  } while (Date.now() < deadline && !gone.aborted);
  throw new Refusal(409, "This conversation is still busy with another message.");
}
