import { CompiledStateGraph } from "@langchain/langgraph";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import type { Caller } from "../pipeline/tool.js";
import { checkOwner } from "./deps.js";
import type { AgentGraph } from "./graph.js";
import { pump } from "./run-stream.js";
import type { Run } from "./state.js";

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

type Start = Parameters<AgentGraph["_streamIterator"]>;

/**
 * The graph for scripts to run themselves. Two runs on one thread would start from one checkpoint, and
 * the later would bury the other's message. So each holds the lease from before that checkpoint is read,
 * which no node could do.
 */
export function leasedGraph(
  graph: AgentGraph,
  leaseFor: (threadId: string, context: Run["context"]) => Promise<Lease>,
): AgentGraph {
  const Graph = CompiledStateGraph as unknown as new (fields: object) => AgentGraph;

  // Every way to run a graph comes through this method, and `withConfig` keeps the class.
  class LeasedGraph extends Graph {
    override async *_streamIterator(...[input, options]: Start): AsyncGenerator<unknown> {
      const { thread_id, checkpoint_ns } = {
        ...this.config?.configurable,
        ...options?.configurable,
      };
      const chunks = super._streamIterator(input, options);
      // As another graph's node, it runs on that graph's thread.
      if (thread_id === undefined || checkpoint_ns) return yield* chunks;
      const { context } = { ...this.config, ...options } as Run;
      const lease = await leaseFor(String(thread_id), context);
      yield* pump(chunks, () => {}, lease.release).stream;
    }
  }
  return new LeasedGraph({ ...graph });
}
