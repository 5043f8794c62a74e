import { randomUUID } from "node:crypto";
import { EventEmitter, on } from "node:events";
import type { BaseCheckpointSaver, CompiledGraph, StreamMode } from "@langchain/langgraph";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import type { Caller } from "../pipeline/tool.js";
import { checkOwner, type Deps, type Known, KnownContext, knownOf } from "./deps.js";
import type { Run, State } from "./state.js";
import { traceTurn } from "./tracing.js";

export interface Thread {
  id: string;
  ownerId: string;
  metadata: Fields;
  /** Epoch milliseconds. */
  createdAt: number;
  updatedAt: number;
  /** A run holds it now. */
  busy: boolean;
}

export interface Lease {
  /** Aborts if the lease is lost, or when `Threads.cancel` is called in any process. */
  signal: AbortSignal;
  release(): Promise<void>;
}

/** Who owns each conversation, and which run holds it. */
export interface Threads {
  /** Creates the thread unless it exists, and returns it whoever owns it. */
  ensure(id: string, ownerId: string, metadata?: Fields): Promise<Thread>;
  find(id: string): Promise<Thread | undefined>;
  annotate(id: string, metadata: Fields): Promise<void>;
  /** Undefined while another run holds the thread. */
  lease(id: string): Promise<Lease | undefined>;
  /** Stops the run that holds the thread, wherever it is. */
  cancel(id: string): Promise<void>;
}

/** Refuses another's thread, and a busy one. */
export async function leaseThread(threads: Threads, thread: Thread, user: Caller): Promise<Lease> {
  checkOwner(thread.ownerId, user);
  const lease = await threads.lease(thread.id);
  if (lease) return lease;
  throw new HelpdeskError(
    "busy",
    "This conversation is busy with another message. Send yours again when it has answered.",
  );
}

type Graph = Pick<CompiledGraph<string>, "name" | "config" | "getState"> & {
  _streamIterator(input: unknown, options?: Run): AsyncGenerator<unknown>;
};

/**
 * The same graph, with each run traced and, given `threads`, held to its thread's owner and lease.
 * Two runs on one thread would start from one checkpoint, and the later would bury the other's
 * message. So the lease is held from before that checkpoint is read until the last is saved. No node
 * can do that, and `stream` returns too early when it is aborted.
 */
export function guardRuns<Compiled extends object>(
  graph: Compiled,
  deps: Deps,
  threads: Threads | undefined,
): Compiled {
  // Every way to run a graph comes through this method, and `withConfig` keeps the class.
  class GuardedGraph extends (graph.constructor as new (fields: object) => Graph) {
    override _streamIterator(input: unknown, options?: Run): AsyncGenerator<unknown> {
      const start = (run = options): AsyncGenerator<unknown> =>
        traceTurn(this.name, super._streamIterator(input, run));
      const configurable = { ...this.config?.configurable, ...options?.configurable };
      const run = {
        ...options,
        context: options?.context ?? (this.config as Run).context,
        configurable,
      };
      const isLeased = knownOf(run) && !configurable.checkpoint_ns;
      const chunks = threads && !isLeased ? this.onThread(threads, run, start) : start();
      return configurable.checkpoint_ns ? spendingResume(chunks, run) : chunks;
    }

    async *onThread(
      threads: Threads,
      run: Run,
      start: (run: Run) => AsyncGenerator<unknown>,
    ): AsyncGenerator<unknown> {
      const { thread_id = randomUUID(), checkpoint_ns, checkpoint_map } = run.configurable ?? {};
      const configurable = { ...run.configurable, thread_id };
      const user = await deps.identify(run);
      const thread = await threads.ensure(String(thread_id), user.id);
      const begin = (nested?: Known["nested"]): AsyncGenerator<unknown> => {
        const context = new KnownContext({ user, requestId: run.context?.requestId, nested });
        // A parent may have a `plan` or an `owner` of its own, which ours would overwrite.
        return start({
          ...run,
          configurable,
          context,
          ...(nested && { outputKeys: ["messages"] }),
        });
      };
      if (!checkpoint_ns) {
        const lease = await leaseThread(threads, thread, user);
        return yield* pump(begin(), () => {}, lease.release).stream;
      }

      // As another graph's node, it starts each turn empty, in a new namespace. The thread notes
      // the one that is under way, for the next turn to close if the parent has moved on from it.
      checkOwner(thread.ownerId, user);
      const { unfinished, ...metadata } = thread.metadata as { unfinished?: Fields };
      const here = { checkpoint_ns, parent: checkpoint_map?.[""] };
      const left =
        unfinished && unfinished.parent !== here.parent
          ? await this.getState({
              configurable: { ...configurable, checkpoint_ns: unfinished.checkpoint_ns },
            })
          : undefined;
      await threads.annotate(thread.id, { ...metadata, unfinished: here });
      yield* begin({ abandoned: left?.createdAt ? (left.values as State) : undefined });
      await threads.annotate(thread.id, metadata);
    }
  }
  return new GuardedGraph({ ...graph }) as Compiled;
}

/** Where LangGraph stores a resume value that names no interrupt. */
const BARE_RESUME = { task: "00000000-0000-0000-0000-000000000000", channel: "__resume__" };

/**
 * A parent keeps a bare "approve" until its node finishes, and hands it to whatever asks next. So
 * `invoke(null)` would approve a second write that nobody had seen. This clears it once it is used.
 */
async function* spendingResume(chunks: AsyncGenerator<unknown>, run: Run): AsyncGenerator<unknown> {
  const { thread_id, checkpoint_map, __pregel_checkpointer, __pregel_scratchpad } =
    run.configurable ?? {};
  if (__pregel_scratchpad?.nullResume === undefined) return yield* chunks;
  const saver: BaseCheckpointSaver = __pregel_checkpointer;
  try {
    yield* chunks;
  } catch (pauseOrFailure) {
    for (const [checkpoint_ns, checkpoint_id] of Object.entries(checkpoint_map)) {
      const config = { configurable: { thread_id, checkpoint_ns, checkpoint_id } };
      await saver.putWrites(config, [[BARE_RESUME.channel, undefined]], BARE_RESUME.task);
    }
    throw pauseOrFailure;
  }
}

/** The graph's `[mode, chunk]` pairs. */
export type RunStream = AsyncGenerator<[StreamMode, unknown]>;

/**
 * Reads a run to its end whether or not anyone listens, so that `afterwards` always happens.
 * A reader who leaves early calls `stop`, and waits for the run to end.
 */
export function pump(
  chunks: AsyncIterable<unknown>,
  stop: () => void,
  afterwards: () => Promise<void>,
): { stream: RunStream; ended: Promise<unknown> } {
  const queue = new EventEmitter();
  const queued = on(queue, "chunk", { close: ["end"] });
  let running = true;

  async function read(): Promise<void> {
    try {
      for await (const chunk of chunks) queue.emit("chunk", chunk);
    } finally {
      running = false;
      queue.emit("end");
      await afterwards();
    }
  }
  const reading = read();
  const ended = reading.catch(() => {});

  async function* stream(): RunStream {
    try {
      for await (const [chunk] of queued) yield chunk as [StreamMode, unknown];
      await reading;
    } finally {
      if (running) stop();
      await ended;
    }
  }
  return { stream: stream(), ended };
}
