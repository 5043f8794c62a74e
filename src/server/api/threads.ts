import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Thread } from "../../agent/lease.js";
import type { Agent } from "../../app/agent.js";
import type { Core } from "../../app/core.js";
import { deleteIdleThread } from "../../app/retention.js";
import { giveWay, queues } from "../../common/async.js";
import { type Fields, toPlainJson } from "../../common/json.js";
import { threadDirectory } from "../../db/threads.js";
import type { Visited } from "../context.js";
import { bodyOf, checked, Refusal } from "../refusals.js";
import { ownThread, stateBefore, stateOf, threadId } from "./owned-threads.js";
import { searchThreads, threadQuery } from "./thread-search.js";
import { whenFree } from "./when-free.js";
import { JsonList, sendJson, wireState, wireThread } from "./wire.js";

const METADATA_CHARACTERS = 8192;
// Each state holds the whole conversation, so a page of history costs its length many times over.
const HISTORY_PAGE = 100;
const HISTORY_CHARACTERS = 2_000_000;
const SEARCH_CHARACTERS = 20_000_000;
const NO_WRITES = "A client cannot write a conversation's state.";

const metadata = z
  .record(z.string(), z.unknown())
  .transform((fields) => toPlainJson(fields) as Fields)
  .refine(
    (fields) => JSON.stringify(fields).length <= METADATA_CHARACTERS,
    `Metadata may be ${METADATA_CHARACTERS} characters long.`,
  )
  .nullish();

const creation = z.object({
  thread_id: threadId.nullish(),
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

/** Threads and their state, each for its owner alone. Mounted at /threads. */
export function threadRoutes(core: Core, agent: Agent): Hono<Visited> {
  const directory = threadDirectory(core.database);
  // However many pages of history one person asks for, they use one connection.
  const inTurn = queues();
  const own = (c: Context<Visited>): Promise<Thread> =>
    ownThread(agent, c.var, c.req.param("id") ?? "");

  async function sendThread(c: Context<Visited>): Promise<Response> {
    const thread = await own(c);
    return sendJson(c, wireThread(thread, await stateOf(agent, thread.id)));
  }

  async function sendState(c: Context<Visited>, at: unknown): Promise<Response> {
    const { checkpoint_id } = checked(checkpoint, at);
    return sendJson(
      c,
      wireState(await stateOf(agent, (await own(c)).id, checkpoint_id ?? undefined)),
    );
  }

  async function sendHistory(
    c: Context<Visited>,
    { limit, before }: z.output<typeof historyQuery>,
  ): Promise<Response> {
    const { id, ownerId } = await own(c);
    const page = new JsonList();
    // One at a time: the savers load a whole list at once, with every snapshot in it.
    for (
      let left = Math.min(limit, HISTORY_PAGE);
      left > 0 && page.characters < HISTORY_CHARACTERS;
      left--
    ) {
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
      const taken = given.thread_id && (await agent.threads.find(given.thread_id));
      const thread =
        taken ||
        (await agent.threads.ensure(
          given.thread_id ?? randomUUID(),
          c.var.user.id,
          given.metadata ?? {},
        ));
      if (thread.ownerId !== c.var.user.id || (taken && given.if_exists !== "do_nothing")) {
        throw new Refusal(409, "A conversation with this id exists.");
      }
      return sendJson(c, wireThread(thread, taken ? await stateOf(agent, thread.id) : undefined));
    })
    .post("/search", async (c) => {
      const query = await bodyOf(c, threadQuery);
      const page = new JsonList();
      for await (const found of searchThreads(
        agent,
        await directory.ownedBy(c.var.user.id),
        query,
      )) {
        if (page.characters >= SEARCH_CHARACTERS)
          throw new Refusal(
            422,
            "These conversations are too long to send together. Lower the limit, or leave values out of select.",
          );
        page.add(found);
      }
      return page.send(c);
    })
    .post("/count", async (c) => {
      const all = { ...(await bodyOf(c, threadQuery)), select: [], offset: 0, limit: Infinity };
      let count = 0;
      for await (const _ of searchThreads(agent, await directory.ownedBy(c.var.user.id), all))
        count++;
      return c.json(count);
    })
    .get("/:id", sendThread)
    .patch("/:id", async (c) => {
      const given = await bodyOf(c, z.object({ metadata }));
      const thread = await own(c);
      const merged = checked(metadata, { ...thread.metadata, ...given.metadata });
      await directory.change(thread.id, { metadata: merged ?? {} });
      return sendThread(c);
    })
    .delete("/:id", async (c) => {
      const { id } = await own(c);

      await agent.threads.cancel(id);
      await whenFree(
        async () => (await deleteIdleThread(core, agent, id)) || undefined,
        c.req.raw.signal,
      );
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
