import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunRequest } from "../../agent/conversations.js";
import type { Thread } from "../../agent/lease.js";
import type { RunStream } from "../../agent/run-stream.js";
import type { Agent } from "../../app/agent.js";
import type { Log } from "../../common/log.js";
import type { RunRecord, Runs, RunStatus } from "../../db/runs.js";
import { Refusal, toRefusal } from "../refusals.js";
import { LiveRun, type RunEvent } from "./live-run.js";
import { stateOf } from "./owned-threads.js";
import { type ClientMode, graphModes, translator } from "./stream-modes.js";
import { POLL_MS } from "./when-free.js";
import { wireValues } from "./wire.js";

export type RunOrder = Pick<RunRequest, "user" | "threadId" | "input" | "requestId"> & {
  modes: ClientMode[];
};

export type RunEvents = AsyncGenerator<RunEvent[]>;

/** Runs turns apart from the requests that began them, so that they outlive a lost connection. */
export interface Runner {
  start(order: RunOrder): Promise<{ run: RunRecord; events: RunEvents }>;
  find(thread: Thread, runId: string): Promise<RunRecord>;
  /** A run that has ended, or is on another replica, gives only its thread's final values. */
  follow(run: RunRecord, gone: AbortSignal, lastEventId?: number): RunEvents;
  cancel(run: RunRecord): Promise<void>;
  readonly running: number;
  refuseNewRuns(): void;
  cancelAll(): Promise<void>;
}

const MAX_RUNNING = 1000;
const LOST = "The server stopped during this answer. Send your message again.";

export function createRunner(agent: Agent, runs: Runs, log: Log): Runner {
  const here = new Map<string, { live: LiveRun; ended: Promise<void> }>();
  let closing = false;

  async function find(thread: Thread | undefined, runId: string): Promise<RunRecord> {
    const run = thread && (await runs.of(thread)).find(({ id }) => id === runId);
    if (!run) throw new Refusal(404, "There is no such run.");
    return run;
  }

  async function play(
    id: string,
    chunks: RunStream,
    live: LiveRun,
    modes: ClientMode[],
  ): Promise<RunStatus> {
    const translate = translator(modes, (event, data) => live.add(event, data));
    live.add("metadata", { run_id: id, attempt: 1 });
    try {
      for await (const [mode, chunk] of chunks) translate(mode, chunk);
      return "success";
    } catch (error) {
      if (live.signal.aborted || isAbort(error)) return "interrupted";
      live.add("error", { error: "Error", message: toRefusal(error, log).message });
      return "error";
    }
  }

  async function conclude(
    id: string,
    live: LiveRun,
    recorded: Promise<unknown>,
    status: RunStatus,
  ): Promise<void> {
    // Unrecorded, the run reads as failed elsewhere. Its readers here still get their answer.
    await recorded
      .then(() => runs.end(id, status))
      .catch((error: unknown) => toRefusal(error, log));
    live.add("end", { run_id: id, status });
    live.finish();
    here.delete(id);
  }

  async function* outcome(run: RunRecord, gone: AbortSignal): RunEvents {
    let { status } = run;
    do {
      ({ status } = await find(await agent.threads.find(run.thread_id), run.id));
      if (gone.aborted) return;
      if (status === "running") await sleep(POLL_MS);
    } while (status === "running");
    const values = wireValues(await stateOf(agent, run.thread_id));
    yield [
      ...values.map((data) => ({ event: "values", data })),
      ...(status === "error" ? [{ event: "error", data: { error: "Error", message: LOST } }] : []),
      { event: "end", data: { run_id: run.id, status } },
    ];
  }

  return {
    async start({ modes, ...order }) {
      if (closing || here.size >= MAX_RUNNING) {
        throw new Refusal(503, "The server cannot take a message now.", { "Retry-After": "1" });
      }
      const id = randomUUID();
      const live = new LiveRun();
      const chunks = await agent.conversations.start({
        ...order,
        runId: id,
        streamMode: graphModes(modes),
        signal: live.signal,
      });
      const recorded = runs.add(id, order.threadId, order.user.id);
      const ended = play(id, chunks, live, modes).then((status) =>
        conclude(id, live, recorded, status),
      );
      here.set(id, { live, ended });
      return { run: await recorded, events: live.read() };
    },
    find,
    follow: (run, gone, lastEventId) =>
      here.get(run.id)?.live.read(lastEventId) ?? outcome(run, gone),
    async cancel(run) {
      const local = here.get(run.id);
      if (local) return local.live.cancel();
      // The thread may have gone on to a later run, which is not the one to stop.
      const thread = await agent.threads.find(run.thread_id);
      const [latest] = thread ? await runs.of(thread) : [];
      if (latest?.id === run.id && latest.status === "running")
        await agent.threads.cancel(run.thread_id);
    },
    get running(): number {
      return here.size;
    },
    refuseNewRuns: () => void (closing = true),
    async cancelAll() {
      const remaining = [...here.values()];
      for (const { live } of remaining) live.cancel();
      await Promise.all(remaining.map(({ ended }) => ended));
    },
  };
}

/** A cancellation from another replica reaches the graph through the thread's lease. */
function isAbort(error: unknown): boolean {
  return (
    error instanceof Error && (error.name === "AbortError" || /^Abort(ed)?$/.test(error.message))
  );
}
