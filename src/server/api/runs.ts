import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Agent } from "../../app/agent.js";
import type { Core } from "../../app/core.js";
import { drain } from "../../common/async.js";
import { HelpdeskError } from "../../common/errors.js";
import { type RunRecord, runStore } from "../../db/runs.js";
import type { Visited } from "../context.js";
import { bodyOf, checked, toRefusal } from "../refusals.js";
import { ownThread } from "./owned-threads.js";
import { runBody, toOrder } from "./run-order.js";
import { sendEvents, sendOutcome } from "./run-responses.js";
import type { RunEvents, Runner } from "./runner.js";
import { type ClientMode, clientModes } from "./stream-modes.js";
import { whenFree } from "./when-free.js";
import { wireRun } from "./wire.js";

type Call = Context<Visited>;

const flag = z.stringbool().default(false);
const listQuery = z.object({
  limit: z.coerce.number().int().min(1).default(10),
  offset: z.coerce.number().int().min(0).default(0),
  status: z.string().optional(),
});

/** A thread's runs. Mounted at /threads/:id/runs. */
export function runRoutes(core: Core, agent: Agent, runner: Runner): Hono<Visited> {
  const threadIdOf = (c: Call): string => c.req.param("id") ?? "";
  const pathOf = (run: RunRecord): string =>
    `/threads/${encodeURIComponent(run.thread_id)}/runs/${run.id}`;

  async function ownRun(c: Call): Promise<RunRecord> {
    return runner.find(await ownThread(agent, c.var, threadIdOf(c)), c.req.param("run") ?? "");
  }

  function cancelOnDisconnect({ req }: Call, run: RunRecord): void {
    const cancel = (): void => void runner.cancel(run).catch((error) => toRefusal(error, core.log));
    if (req.raw.signal.aborted) cancel();
    else req.raw.signal.addEventListener("abort", cancel);
  }

  async function start(
    c: Call,
  ): Promise<{ run: RunRecord; events: RunEvents; modes: ClientMode[] }> {
    const body = await bodyOf(c, runBody);
    const order = await toOrder(core, agent, c.var, threadIdOf(c), body);
    const strategy = body.multitask_strategy ?? "enqueue";
    // A write that was done cannot be rolled back, so `rollback` only interrupts.
    if (strategy === "interrupt" || strategy === "rollback")
      await agent.threads.cancel(order.threadId);
    const started = await whenFree(
      () =>
        runner.start(order).catch((error: unknown) => {
          const waits =
            strategy !== "reject" && error instanceof HelpdeskError && error.code === "busy";
          return waits ? undefined : Promise.reject(error);
        }),
      c.req.raw.signal,
    );
    if (body.on_disconnect === "cancel") cancelOnDisconnect(c, started.run);
    c.header("Content-Location", pathOf(started.run));
    return { ...started, modes: order.modes };
  }

  async function join(c: Call): Promise<RunEvents> {
    const run = await ownRun(c);
    if (checked(flag, c.req.query("cancel_on_disconnect"))) cancelOnDisconnect(c, run);
    const lastEventId = z.coerce
      .number()
      .int()
      .min(-1)
      .catch(-1)
      .parse(c.req.header("Last-Event-ID") || -1);
    return runner.follow(run, c.req.raw.signal, lastEventId);
  }

  return new Hono<Visited>()
    .post("/", async (c) => c.json(wireRun((await start(c)).run)))
    .post("/wait", async (c) => sendOutcome(c, (await start(c)).events))
    .post("/stream", async (c) => {
      const { run, events, modes } = await start(c);
      // LangGraph's client comes back here by itself when the connection breaks.
      c.header(
        "Location",
        `${pathOf(run)}/stream?${modes.map((mode) => `stream_mode=${mode}`).join("&")}`,
      );
      return sendEvents(c, events, modes, core.log);
    })
    .get("/", async (c) => {
      const { limit, offset, status } = checked(listQuery, c.req.query());
      const all = await runStore(core.database).of(await ownThread(agent, c.var, threadIdOf(c)));
      const found = all.filter((run) => run.status === (status ?? run.status));
      return c.json(found.slice(offset, offset + limit).map(wireRun));
    })
    .get("/:run", async (c) => c.json(wireRun(await ownRun(c))))
    .get("/:run/join", async (c) => sendOutcome(c, await join(c)))
    .get("/:run/stream", async (c) => {
      const modes = checked(clientModes, c.req.queries("stream_mode"));
      return sendEvents(c, await join(c), modes, core.log);
    })
    .post("/:run/cancel", async (c) => {
      const run = await ownRun(c);
      const wait = checked(flag, c.req.query("wait"));
      await runner.cancel(run);
      if (wait) await drain(runner.follow(run, c.req.raw.signal));
      return c.body(null, wait ? 204 : 202);
    });
}
