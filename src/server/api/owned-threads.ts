import type { StateSnapshot } from "@langchain/langgraph";
import { z } from "zod";
import type { Thread } from "../../agent/lease.js";
import type { Agent } from "../../app/agent.js";
import type { Visitor } from "../context.js";
import { Refusal } from "../refusals.js";

export const threadId = z.string().regex(/^\P{Cc}{1,200}$/u);

/** Another person's thread is as absent as one that never was. */
export async function ownThread(
  { threads }: Agent,
  { user, anyone }: Visitor,
  id: string,
): Promise<Thread> {
  const thread = threadId.safeParse(id).success ? await threads.find(id) : undefined;
  if (thread && (anyone || thread.ownerId === user.id)) return thread;
  throw new Refusal(404, "There is no such conversation.");
}

export function stateOf(
  { graph }: Agent,
  thread_id: string,
  checkpoint_id?: string,
): Promise<StateSnapshot> {
  return graph.getState({ configurable: { thread_id, checkpoint_id } });
}

/** The state before a checkpoint or, with none named, the latest. */
export async function stateBefore(
  { graph }: Agent,
  thread_id: string,
  checkpoint_id: string | null | undefined,
): Promise<StateSnapshot | undefined> {
  const before = checkpoint_id ? { configurable: { checkpoint_id } } : undefined;
  for await (const state of graph.getStateHistory(
    { configurable: { thread_id } },
    { limit: 1, before },
  ))
    return state;
  return undefined;
}
