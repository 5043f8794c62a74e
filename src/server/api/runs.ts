import { Hono } from "hono";
import { z } from "zod";
import { checkId, type RunInput } from "../../agent/conversations.js";
import { decisionsIn, interruptsOf, isToolInterrupt } from "../../agent/interrupts.js";
import type { Thread } from "../../agent/threads.js";
import type { Agent } from "../../app/agent.js";
import type { Core } from "../../app/core.js";
import { drain } from "../../common/async.js";
import { HelpdeskError } from "../../common/errors.js";
import type { RunRecord } from "../../db/runs.js";
import { changeThread } from "../../db/threads.js";
import { callerOf } from "../../hr/people/callers.js";
import type { Caller } from "../../pipeline/tool.js";
import { bodyOf, checked, toRefusal } from "../refusals.js";
import { checkDecisions, checkRun, withoutParentState } from "../run-request.js";
import type { Visited } from "../sign-in.js";
import { checkAssistant } from "./assistants.js";
import { ownThread, stateOf, type ThreadRequest, whenFree } from "./owned-threads.js";
import type { Runner, RunOrder, StartedRun } from "./runner.js";
import { clientModes, type RunEvents, sendEvents, sendOutcome } from "./stream.js";
import { wireRun } from "./wire.js";

const runBody = z.looseObject({
  assistant_id: z.string(),
  stream_mode: clientModes,
  multitask_strategy: z.enum(["enqueue", "reject", "interrupt", "rollback"]).nullish(),
  on_disconnect: z.enum(["cancel", "continue"]).nullish(),
  if_not_exists: z.enum(["create", "reject"]).nullish(),
});

const lastEventId = z.coerce.number().int().min(-1).catch(-1);
const flag = z.stringbool().default(false);
const listQuery = z.object({
  limit: z.coerce.number().int().min(1).default(10),
  offset: z.coerce.number().int().min(0).default(0),
  status: z.string().optional(),
});

/** A thread's runs. Mounted at /threads/:id/runs. */
export function runRoutes(core: Core, agent: Agent, runner: Runner): Hono<Visited> {
  const pathOf = (run: RunRecord): string =>
    `/threads/${encodeURIComponent(run.thread_id)}/runs/${run.id}`;

  async function ownRun(c: ThreadRequest): Promise<RunRecord> {
    return runner.find(await ownThread(agent, c), c.req.param("run") ?? "");
  }

  function cancelOnDisconnect({ req }: ThreadRequest, run: RunRecord): void {
    const cancel = (): void => void runner.cancel(run).catch((error) => toRefusal(error, core.log));
    if (req.raw.signal.aborted) cancel();
    else req.raw.signal.addEventListener("abort", cancel);
  }

  /** Checks a request for a run, and settles whose it is and what it asks. */
  async function toOrder(c: ThreadRequest, body: z.output<typeof runBody>): Promise<RunOrder> {
    const id = c.req.param("id");
    checkAssistant(body.assistant_id);
    const asked = checkRun(body);
    if (body.if_not_exists === "create") await agent.threads.ensure(checkId(id), c.var.user.id);
    const thread = await ownThread(agent, c);
    return {
      user: c.var.anyone ? await demoCaller(thread, asked.context.as) : c.var.user,
      threadId: id,
      input: "message" in asked ? asked : await decisionsOn(agent, id, asked.resume),
      requestId: asked.context.requestId,
      modes: body.stream_mode.length > 0 ? body.stream_mode : ["values"],
    };
  }

  /** A client creates a thread before its first run says who asks, so an empty one changes hands. */
  async function demoCaller(thread: Thread, as = thread.ownerId): Promise<Caller> {
    const user = await callerOf(core, as);
    if (as !== thread.ownerId && !thread.busy && !(await stateOf(agent, thread.id)).createdAt) {
      await changeThread(core.database, thread.id, { ownerId: as });
    }
    return user;
  }

  async function start(c: ThreadRequest): Promise<StartedRun & Pick<RunOrder, "modes">> {
    const body = await bodyOf(c, runBody, withoutParentState);
    const order = await toOrder(c, body);
    const strategy = body.multitask_strategy ?? "enqueue";
    // A write that was done cannot be rolled back, so `rollback` only interrupts.
    if (strategy === "interrupt" || strategy === "rollback")
      await agent.threads.cancel(order.threadId);
    const waitIfBusy = (error: unknown): undefined => {
      if (strategy === "reject" || !(error instanceof HelpdeskError && error.code === "busy"))
        throw error;
    };
    const started = await whenFree(() => runner.start(order).catch(waitIfBusy), c.req.raw.signal);
    if (body.on_disconnect === "cancel") cancelOnDisconnect(c, started.run);
    c.header("Content-Location", pathOf(started.run));
    return { ...started, modes: order.modes };
  }

  async function join(c: ThreadRequest): Promise<RunEvents> {
    const run = await ownRun(c);
    if (checked(flag, c.req.query("cancel_on_disconnect"))) cancelOnDisconnect(c, run);
    const after = lastEventId.parse(c.req.header("Last-Event-ID") || -1);
    return runner.follow(run, c.req.raw.signal, after);
  }

  return new Hono<Visited>()
    .post("/", async (c) => c.json(wireRun((await start(c)).run)))
    .post("/wait", async (c) => sendOutcome(c, (await start(c)).events))
    .post("/stream", async (c) => {
      const { run, events, modes } = await start(c);
      const query = modes.map((mode) => `stream_mode=${mode}`).join("&");
      // LangGraph's client comes back here by itself when the connection breaks.
      c.header("Location", `${pathOf(run)}/stream?${query}`);
      return sendEvents(c, events, modes, core.log);
    })
    .get("/", async (c) => {
      const { limit, offset, status } = checked(listQuery, c.req.query());
      const all = await runner.runs.of(await ownThread(agent, c));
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

/** Ties each decision to a call that is pending now, so that a queued run cannot answer a later one. */
async function decisionsOn(agent: Agent, id: string, resume: unknown): Promise<RunInput> {
  const interrupts = interruptsOf(await stateOf(agent, id));
  if (!interrupts.some(isToolInterrupt)) checkDecisions(resume);
  return { decisions: decisionsIn(resume, interrupts) };
}
