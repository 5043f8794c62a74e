import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Thread } from "../../agent/threads.js";
import { giveWay } from "../../common/async.js";
import type { Fields } from "../../common/json.js";
import { escapeRegExp } from "../../common/text.js";
import { type Piece, readPieces, rewritePieces } from "../../db/stored-threads.js";
import { isHeld, threadsOwnedBy, toThread } from "../../db/threads.js";
import { rendered, type Tool } from "../../pipeline/tool.js";
import type { Agent } from "../agent.js";
import type { Core } from "../core.js";
import { deleteIdleThread } from "../retention.js";
import { type ConversationEdit, editConversation } from "./conversation.js";
import type { Traces } from "./journal.js";
import { needlesOf, scrubbersFor } from "./scrubber.js";
import { turnsIn } from "./turns.js";

const POLL_MS = 100;
const THREADS_AT_ONCE = 100;

/** A run that read the person's records saves its thread only as it ends. */
export async function runsUnderWay({ database }: Core): Promise<void> {
  async function holders(): Promise<(string | null)[]> {
    const leased = await database.sql
      .selectFrom("threads")
      .select(["lease_holder", "lease_until"])
      .where("lease_until", ">", Date.now())
      .execute();
    return leased.filter(isHeld).map(({ lease_holder }) => lease_holder);
  }
  const before = new Set(await holders());
  while ((await holders()).some((holder) => before.has(holder))) await sleep(POLL_MS);
}

export async function deleteThreadsOf(core: Core, agent: Agent, ownerId: string): Promise<void> {
  for (const { id } of await threadsOwnedBy(core.database, ownerId)) {
    while (!(await deleteIdleThread(core, agent, id)) && (await agent.threads.find(id)))
      await sleep(POLL_MS);
  }
}

/** Takes the person out of everyone else's conversations, and changes only those that hold a trace. */
export async function scrubThreads(
  { database, people }: Core,
  { threads }: Agent,
  tools: readonly Tool[],
  traces: Traces,
): Promise<void> {
  const toolsByName = new Map(tools.map((tool) => [tool.name, tool]));
  const scrubberFor = scrubbersFor(traces);
  // A result is JSON inside JSON, so a quote may follow backslashes.
  const needles = needlesOf(traces).map((needle) => escapeRegExp(needle).replaceAll('"', '\\\\*"'));
  const suspect = new RegExp(needles.join("|"), "i");

  async function threadsAfter(id: string): Promise<Thread[]> {
    const later = database.sql.selectFrom("threads").selectAll().where("id", ">", id);
    return (await later.orderBy("id").limit(THREADS_AT_ONCE).execute()).map(toThread);
  }

  async function editOf({ ownerId }: Thread, pieces: Piece[]): Promise<ConversationEdit> {
    return editConversation(turnsIn(pieces), {
      scrubber: scrubberFor(ownerId),
      names: traces.names.map(({ name }) => name),
      ownerName: (await people.byId(ownerId))?.name ?? "",
      render: (name, result, args) => rendered(toolsByName.get(name), result, args),
    });
  }

  async function holdsTrace(thread: Thread, pieces: Piece[]): Promise<boolean> {
    const metadata = JSON.stringify(thread.metadata);
    const texts = [metadata, ...pieces.map(({ json }) => json)];
    if (!traces.readers.includes(thread.ownerId) && !texts.some((text) => suspect.test(text)))
      return false;
    const edit = await editOf(thread, pieces);
    const changes = (json: string, change: (value: Fields) => unknown): boolean => {
      const value = JSON.parse(json) as Fields;
      return !isDeepStrictEqual(change(value), value);
    };
    return (
      changes(metadata, edit.metadata) || pieces.some(({ json }) => changes(json, edit.stored))
    );
  }

  async function rewrite(id: string): Promise<void> {
    const thread = await threads.find(id);
    if (!thread) return;
    const lease = await threads.lease(id);
    if (!lease) return sleep(POLL_MS).then(() => rewrite(id));
    const update = database.sql.updateTable("threads").where("id", "=", id);
    try {
      const pieces = await readPieces(database, [id]);
      const edit = await editOf(thread, pieces);
      // The title first: it is known by the message that it was cut from.
      await update.set({ metadata: JSON.stringify(edit.metadata(thread.metadata)) }).execute();
      await rewritePieces(database, pieces, edit.stored);
    } finally {
      await lease.release();
    }
    // A lease counts as use, which would move the thread up its owner's list and put off its retention.
    await update.set({ updated_at: thread.updatedAt }).where("lease_holder", "is", null).execute();
  }

  let page = await threadsAfter("");
  for (let last; (last = page.at(-1)); page = await threadsAfter(last.id)) {
    const piecesOf = new Map(page.map(({ id }): [string, Piece[]] => [id, []]));
    for (const piece of await readPieces(database, [...piecesOf.keys()]))
      piecesOf.get(String(piece.key.thread_id))?.push(piece);
    for (const thread of page) {
      if (await holdsTrace(thread, piecesOf.get(thread.id) ?? [])) await rewrite(thread.id);
    }
    await giveWay();
  }
}
