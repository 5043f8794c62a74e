import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunRequest } from "../../agent/conversations.js";
import type { RunStream, Thread } from "../../agent/threads.js";
import type { Agent } from "../../app/agent.js";
import type { Log } from "../../common/log.js";
import type { RunRecord, Runs, RunStatus } from "../../db/runs.js";
import { Refusal, toRefusal } from "../refusals.js";
import { POLL_MS, stateOf } from "./owned-threads.js";
import { type ClientMode, graphModes, LiveRun, type RunEvents, translate } from "./stream.js";
import { wireValues } from "./wire.js";

export type RunOrder = Pick<RunRequest, "user" | "threadId" | "input" | "requestId"> & {
  modes: ClientMode[];
};

export type StartedRun = { run: RunRecord; events: RunEvents };

const MAX_RUNNING = 1000;
const LOST = "The server stopped during this answer. Send your message again.";

/** Runs turns apart from the requests that began them, so that they outlive a lost connection. */
export class Runner {
  readonly #here = new Map<string, { live: LiveRun; ended: Promise<void> }>();
  #closing = false;

  constructor(
    private readonly agent: Agent,
    readonly runs: Runs,
    private readonly log: Log,
  ) {}

  get running(): number {
    return this.#here.size;
  }

  async start({ modes, ...order }: RunOrder): Promise<StartedRun> {
    if (this.#closing || this.running >= MAX_RUNNING)
      throw new Refusal(503, "The server cannot take a message now.", { "Retry-After": "1" });
    const runId = randomUUID();
    const live = new LiveRun();
    const { signal } = live.stopping;
    const streamMode = graphModes(modes);
    const chunks = await this.agent.conversations.start({ ...order, runId, streamMode, signal });
    const recorded = this.runs.add(runId, order.threadId, order.user.id);
    live.add("metadata", { run_id: runId, attempt: 1 });
    const ended = this.#play(chunks, live, modes).then(async (status) => {
      // Unrecorded, the run reads as failed elsewhere. Its readers here still get their answer.
      await recorded
        .then(() => this.runs.end(runId, status))
        .catch((error: unknown) => toRefusal(error, this.log));
      live.finish({ run_id: runId, status });
      this.#here.delete(runId);
    });
    this.#here.set(runId, { live, ended });
    return { run: await recorded, events: live.read() };
  }

  async find(thread: Thread | undefined, runId: string): Promise<RunRecord> {
    const run = thread && (await this.runs.of(thread)).find(({ id }) => id === runId);
    if (!run) throw new Refusal(404, "There is no such run.");
    return run;
  }

  /** A run that has ended, or is on another replica, gives only its thread's final values. */
  follow(run: RunRecord, gone: AbortSignal, lastEventId?: number): RunEvents {
    return this.#here.get(run.id)?.live.read(lastEventId) ?? this.#outcome(run, gone);
  }

  async cancel({ id, thread_id }: RunRecord): Promise<void> {
    const local = this.#here.get(id);
    if (local) return local.live.stopping.abort();
    // The thread may have gone on to a later run, which is not the one to stop.
    const thread = await this.agent.threads.find(thread_id);
    const [latest] = thread ? await this.runs.of(thread) : [];
    if (latest?.id === id && latest.status === "running")
      await this.agent.threads.cancel(thread_id);
  }

  refuseNewRuns(): void {
    this.#closing = true;
  }

  async cancelAll(): Promise<void> {
    const remaining = [...this.#here.values()];
    for (const { live } of remaining) live.stopping.abort();
    await Promise.all(remaining.map(({ ended }) => ended));
  }

  async #play(chunks: RunStream, live: LiveRun, modes: ClientMode[]): Promise<RunStatus> {
    try {
      await translate(chunks, modes, live);
      return "success";
    } catch (error) {
      if (live.stopping.signal.aborted || isAbort(error)) return "interrupted";
      live.add("error", { error: "Error", message: toRefusal(error, this.log).message });
      return "error";
    }
  }

  async *#outcome({ id, thread_id }: RunRecord, gone: AbortSignal): RunEvents {
    let status: RunStatus;
    do {
      ({ status } = await this.find(await this.agent.threads.find(thread_id), id));
      if (gone.aborted) return;
      if (status === "running") await sleep(POLL_MS);
    } while (status === "running");
    const values = wireValues(await stateOf(this.agent, thread_id));
    yield [
      ...values.map((data) => ({ event: "values", data })),
      ...(status === "error" ? [{ event: "error", data: { error: "Error", message: LOST } }] : []),
      { event: "end", data: { run_id: id, status } },
    ];
  }
}

/** A cancellation from another replica reaches the graph through the thread's lease. */
function isAbort(error: unknown): boolean {
  return (
    error instanceof Error && (error.name === "AbortError" || /^Abort(ed)?$/.test(error.message))
  );
}
