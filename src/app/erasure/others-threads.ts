import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { giveWay } from "../../common/async.js";
import type { Fields } from "../../common/json.js";
import { escapeRegExp } from "../../common/text.js";
import type { Tables } from "../../db/tables.js";
import { rendered, type Tool } from "../../pipeline/tool.js";
import type { Agent } from "../agent.js";
import type { Core } from "../core.js";
import { type ConversationEdit, editConversation } from "./conversation.js";
import { needlesOf, scrubbersFor } from "./scrubber.js";
import { type Piece, storedThreads } from "./stored-threads.js";
import type { Traces } from "./traces.js";
import { turnsIn } from "./transcript.js";

export const POLL_MS = 100;
const THREADS_AT_ONCE = 100;

type ThreadRow = Tables["threads"];

/** Takes the person out of everyone else's conversations, and changes only those that hold a trace. */
export async function scrubThreads(
  { database, people }: Core,
  { threads }: Agent,
  tools: readonly Tool[],
  traces: Traces,
): Promise<void> {
  const stored = await storedThreads(database);
  const toolsByName = new Map(tools.map((tool) => [tool.name, tool]));
  const scrubberFor = scrubbersFor(traces);
  // A result is JSON inside JSON, so a quote may follow backslashes.
  const needles = needlesOf(traces).map((needle) => escapeRegExp(needle).replaceAll('"', '\\\\*"'));
  const suspect = new RegExp(needles.join("|"), "i");

  const threadsAfter = (id: string): Promise<ThreadRow[]> =>
    database.sql
      .selectFrom("threads")
      .selectAll()
      .where("id", ">", id)
      .orderBy("id")
      .limit(THREADS_AT_ONCE)
      .execute();

  async function editOf({ owner_id }: ThreadRow, pieces: Piece[]): Promise<ConversationEdit> {
    return editConversation(turnsIn(pieces), {
      scrubber: scrubberFor(owner_id),
      names: traces.names.map(({ name }) => name),
      ownerName: (await people.byId(owner_id))?.name ?? "",
      render: (name, result, args) => rendered(toolsByName.get(name), result, args),
    });
  }

  async function holdsTrace(thread: ThreadRow, pieces: Piece[]): Promise<boolean> {
    const texts = [thread.metadata, ...pieces.map(({ json }) => json)];
    if (!traces.readers.includes(thread.owner_id) && !texts.some((text) => suspect.test(text)))
      return false;
    const edit = await editOf(thread, pieces);
    const changes = (json: string, change: (value: Fields) => unknown): boolean => {
      const value = JSON.parse(json) as Fields;
      return !isDeepStrictEqual(change(value), value);
    };
    return (
      changes(thread.metadata, edit.metadata) ||
      pieces.some(({ json }) => changes(json, edit.stored))
    );
  }

  async function rewrite(id: string): Promise<void> {
    const thread = await database.sql
      .selectFrom("threads")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirst();
    if (!thread) return;
    const lease = await threads.lease(id);
    if (!lease) return sleep(POLL_MS).then(() => rewrite(id));
    const update = database.sql.updateTable("threads").where("id", "=", id);
    try {
      const pieces = await stored.read([id]);
      const edit = await editOf(thread, pieces);
      // The title first: it is known by the message that it was cut from.
      await update
        .set({ metadata: JSON.stringify(edit.metadata(JSON.parse(thread.metadata) as Fields)) })
        .execute();
      await stored.rewrite(pieces, edit.stored);
    } finally {
      await lease.release();
    }
    // A lease counts as use, which would move the thread up its owner's list and put off its retention.
    await update.set({ updated_at: thread.updated_at }).where("lease_holder", "is", null).execute();
  }

  let page = await threadsAfter("");
  for (let last; (last = page.at(-1)); page = await threadsAfter(last.id)) {
    const piecesOf = new Map(page.map(({ id }): [string, Piece[]] => [id, []]));
    for (const piece of await stored.read([...piecesOf.keys()]))
      piecesOf.get(piece.threadId)?.push(piece);
    for (const thread of page) {
      if (await holdsTrace(thread, piecesOf.get(thread.id) ?? [])) await rewrite(thread.id);
    }
    await giveWay();
  }
}
