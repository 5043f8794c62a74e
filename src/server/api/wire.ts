import { BaseMessage } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { StateSnapshot } from "@langchain/langgraph";
import type { Context } from "hono";
import { interruptsOf } from "../../agent/interrupts.js";
import type { Thread } from "../../agent/threads.js";
import { type Fields, isRecord } from "../../common/json.js";
import type { RunRecord } from "../../db/runs.js";

export const GRAPH_ID = "helpdesk";
/** The id that LangGraph's own server derives from the graph's, so that one client fits both. */
export const ASSISTANT_ID = "7abd00a8-1324-546b-969f-fd2df8a31210";

/** JSON, with messages in the flat shape of LangGraph's API. */
export function toJson(value: unknown): string {
  return JSON.stringify(flatten(value));
}

// A replacer would run only after each message's own `toJSON`, which costs more than all the rest.
function flatten(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(flatten);
  if (!isRecord(value) || value instanceof Date) return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    BaseMessage.isInstance(value)
      ? entries.filter(([name]) => !name.startsWith("lc_"))
      : entries.map(([name, field]) => [name, flatten(field)]),
  );
}

const AS_JSON = { "Content-Type": "application/json" };

export function sendJson(c: Context, value: unknown): Response {
  return c.body(toJson(value), 200, AS_JSON);
}

/** A list that is written item by item, so that its size is known as it grows. */
export class JsonList {
  readonly #items: string[] = [];
  characters = 0;

  add(item: unknown): void {
    const json = toJson(item);
    this.#items.push(json);
    this.characters += json.length;
  }

  send(c: Context): Response {
    return c.body(`[${this.#items.join()}]`, 200, AS_JSON);
  }
}

/** The last `values` events of a run's stream: the state, then again with what waits for an answer. */
export function wireValues(state: StateSnapshot): Fields[] {
  const __interrupt__ = interruptsOf(state);
  return [state.values, ...(__interrupt__.length > 0 ? [{ ...state.values, __interrupt__ }] : [])];
}

export function wireState(state: StateSnapshot): Fields {
  return {
    values: state.values,
    next: state.next,
    tasks: state.tasks.map(({ id, name, path, interrupts }) => ({
      id,
      name,
      path,
      interrupts,
      // A task's own error is for the log, not for the client.
      error: null,
      checkpoint: null,
      state: null,
    })),
    metadata: state.metadata,
    created_at: state.createdAt ?? null,
    checkpoint: wireCheckpoint(state.config),
    parent_checkpoint: wireCheckpoint(state.parentConfig),
  };
}

function wireCheckpoint(config: RunnableConfig | undefined): Fields | null {
  const { thread_id, checkpoint_id } = config?.configurable ?? {};
  return checkpoint_id
    ? { thread_id, checkpoint_id, checkpoint_ns: "", checkpoint_map: null }
    : null;
}

export function wireMetadata({ metadata }: Thread): Fields {
  return { ...metadata, graph_id: GRAPH_ID, assistant_id: ASSISTANT_ID };
}

/** Without `state`, only the fields that need none. */
export function wireThread(thread: Thread, state?: StateSnapshot): Fields {
  const waiting = state?.tasks.filter((task) => task.interrupts.length > 0) ?? [];
  const atRest = waiting.length > 0 ? "interrupted" : "idle";
  return {
    thread_id: thread.id,
    created_at: new Date(thread.createdAt),
    updated_at: new Date(thread.updatedAt),
    metadata: wireMetadata(thread),
    status: thread.busy ? "busy" : atRest,
    config: {},
    values: state?.values ?? null,
    interrupts: Object.fromEntries(waiting.map((task) => [task.id, task.interrupts])),
  };
}

export function wireRun(run: RunRecord): Fields {
  return {
    run_id: run.id,
    thread_id: run.thread_id,
    assistant_id: ASSISTANT_ID,
    status: run.status,
    created_at: new Date(run.created_at),
    updated_at: new Date(run.updated_at),
    metadata: {},
  };
}
