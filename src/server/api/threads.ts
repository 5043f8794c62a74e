import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { StateSnapshot } from "@langchain/langgraph";
import { Hono } from "hono";
import { z } from "zod";
import { checkId } from "../../agent/conversations.js";
import type { Thread } from "../../agent/threads.js";
import type { Agent } from "../../app/agent.js";
import type { Core } from "../../app/core.js";
import { deleteIdleThread } from "../../app/retention.js";
import { giveWay, queues } from "../../common/async.js";
import { type Fields, toPlainJson } from "../../common/json.js";
import { changeThread, threadsOwnedBy } from "../../db/threads.js";
import { bodyOf, checked, Refusal } from "../refusals.js";
import type { Visited, Visitor } from "../sign-in.js";
import { ownThread, stateOf, type ThreadRequest, whenFree } from "./owned-threads.js";
import { JsonList, sendJson, wireMetadata, wireState, wireThread } from "./wire.js";

const METADATA_CHARACTERS = 8192;
// Each state holds the whole conversation, so a page of history costs its length many times over.
const HISTORY_PAGE = 100;
const HISTORY_CHARACTERS = 2_000_000;
const SEARCH_CHARACTERS = 20_000_000;
const NO_WRITES = "A client cannot write a conversation's state.";
const TOO_LONG =
  "These conversations are too long to send together. Lower the limit, or leave values out of select.";

const metadata = z
  .record(z.string(), z.unknown())
  .transform((fields) => toPlainJson(fields) as Fields)
  .refine(
    (fields) => JSON.stringify(fields).length <= METADATA_CHARACTERS,
    `Metadata may be ${METADATA_CHARACTERS} characters long.`,
  )
  .nullish();

const creation = z.object({
  thread_id: z.string().transform(checkId).nullish(),
  metadata,
  if_exists: z.enum(["raise", "do_nothing"]).nullish(),
  supersteps: z.array(z.unknown()).nullish(),
});

const checkpoint = z.object({ checkpoint_id: z.guid().nullish() });
const historyQuery = z.object({
  limit: z.coerce.number().int().min(1).default(10),
  before: z
    .union([
      z.guid(),
      z
        .object({ configurable: checkpoint })
        .transform(({ configurable }) => configurable.checkpoint_id),
    ])
    .nullish(),
});

const threadQuery = z.object({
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

type HistoryQuery = z.output<typeof historyQuery>;

const FROM_STATE = ["values", "status", "interrupts"];

/** Threads and their state, each for its owner alone. Mounted at /threads. */
export function threadRoutes(core: Core, agent: Agent): Hono<Visited> {
  // However many pages of history one person asks for, they use one connection.
  const inTurn = queues();
  const allOwn = ({ user }: Visitor): Promise<Thread[]> => threadsOwnedBy(core.database, user.id);

  async function sendThread(c: ThreadRequest): Promise<Response> {
    const thread = await ownThread(agent, c);
    return sendJson(c, wireThread(thread, await stateOf(agent, thread.id)));
  }

  async function sendState(c: ThreadRequest, at: unknown): Promise<Response> {
    const { checkpoint_id } = checked(checkpoint, at);
    const state = await stateOf(agent, (await ownThread(agent, c)).id, checkpoint_id ?? undefined);
    return sendJson(c, wireState(state));
  }

  async function sendHistory(c: ThreadRequest, { limit, before }: HistoryQuery): Promise<Response> {
    const { id, ownerId } = await ownThread(agent, c);
    const page = new JsonList();
    const most = Math.min(limit, HISTORY_PAGE);
    // One at a time: the savers load a whole list at once, with every snapshot in it.
    for (let count = 0; count < most && page.characters < HISTORY_CHARACTERS; count++) {
      const state = await inTurn(ownerId, () => stateBefore(agent, id, before));
      if (!state) break;
      await giveWay();
      page.add(wireState(state));
      before = state.config.configurable?.checkpoint_id;
    }
    return page.send(c);
  }

  return new Hono<Visited>()
    .post("/", async (c) => {
      const given = await bodyOf(c, creation);
      if (given.supersteps?.length) throw new Refusal(403, NO_WRITES);
      const [id, ownerId] = [given.thread_id ?? randomUUID(), c.var.user.id];
      const taken = given.thread_id && (await agent.threads.find(id));
      const thread = taken || (await agent.threads.ensure(id, ownerId, given.metadata ?? {}));
      if (thread.ownerId !== ownerId || (taken && given.if_exists !== "do_nothing"))
        throw new Refusal(409, "A conversation with this id exists.");
      return sendJson(c, wireThread(thread, taken ? await stateOf(agent, id) : undefined));
    })
    .post("/search", async (c) => {
      const query = await bodyOf(c, threadQuery);
      const page = new JsonList();
      for await (const found of searchThreads(agent, await allOwn(c.var), query)) {
        if (page.characters >= SEARCH_CHARACTERS) throw new Refusal(422, TOO_LONG);
        page.add(found);
      }
      return page.send(c);
    })
    .post("/count", async (c) => {
      const all = { ...(await bodyOf(c, threadQuery)), select: [], offset: 0, limit: Infinity };
      let count = 0;
      for await (const _ of searchThreads(agent, await allOwn(c.var), all)) count++;
      return c.json(count);
    })
    .get("/:id", sendThread)
    .patch("/:id", async (c) => {
      const given = await bodyOf(c, z.object({ metadata }));
      const thread = await ownThread(agent, c);
      const merged = checked(metadata, { ...thread.metadata, ...given.metadata });
      await changeThread(core.database, thread.id, { metadata: merged ?? {} });
      return sendThread(c);
    })
    .delete("/:id", async (c) => {
      const { id } = await ownThread(agent, c);
      await agent.threads.cancel(id);
      await whenFree(() => deleteIdleThread(core, agent, id), c.req.raw.signal);
      return c.body(null, 204);
    })
    .get("/:id/state/:checkpoint_id?", (c) => sendState(c, c.req.param()))
    .post("/:id/state/checkpoint", async (c) => {
      const given = await bodyOf(c, z.object({ checkpoint: checkpoint.nullish() }));
      return sendState(c, given.checkpoint ?? {});
    })
    .on(["POST", "PATCH"], "/:id/state", () => {
      throw new Refusal(403, NO_WRITES);
    })
    .get("/:id/history", (c) => sendHistory(c, checked(historyQuery, c.req.query())))
    .post("/:id/history", async (c) => sendHistory(c, await bodyOf(c, historyQuery)));
}

/** The state before a checkpoint or, with none named, the latest. */
async function stateBefore(
  { graph }: Agent,
  thread_id: string,
  checkpoint_id: string | null | undefined,
): Promise<StateSnapshot | undefined> {
  const before = checkpoint_id ? { configurable: { checkpoint_id } } : undefined;
  const states = graph.getStateHistory({ configurable: { thread_id } }, { limit: 1, before });
  for await (const state of states) return state;
  return undefined;
}

/** The threads that fit, in order. Each one's state is read only when the query needs it. */
async function* searchThreads(
  agent: Agent,
  threads: Thread[],
  query: z.output<typeof threadQuery>,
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
