import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import type { StreamMode } from "@langchain/langgraph";
import type { Context } from "hono";
import { z } from "zod";
import type { RunStream } from "../../agent/threads.js";
import type { Fields } from "../../common/json.js";
import type { Log } from "../../common/log.js";
import { toRefusal } from "../refusals.js";
import { sendJson, toJson } from "./wire.js";

// Proxies close a connection that has been silent for a minute or so.
const HEARTBEAT_MS = 15_000;
const HEARTBEAT = Buffer.from(": heartbeat\n\n");

const clientMode = z.enum(["values", "updates", "messages", "messages-tuple", "custom", "tools"]);

export type ClientMode = z.output<typeof clientMode>;

/** A parent graph that is being watched asks for these too, and goes on well without them. */
const UNSERVED_MODES: unknown[] = ["debug", "tasks", "checkpoints"];

/** One mode or several, as LangGraph's API takes them. */
export const clientModes = z.preprocess((given) => {
  const all = [given ?? []].flat();
  const served = all.filter((mode) => !UNSERVED_MODES.includes(mode));
  return served.length > 0 ? served : all;
}, z.array(clientMode));

interface RunEvent {
  /** Its place in the run, by which a client that lost its connection goes on. */
  id?: number;
  event: string;
  data: unknown;
}

export type RunEvents = AsyncGenerator<RunEvent[]>;

/** A run on this replica: what it has streamed so far, for any number of readers. */
export class LiveRun {
  readonly stopping = new AbortController();
  readonly #events: (RunEvent | undefined)[] = [];
  #latestValues = -1;
  #wakers: (() => void)[] = [];
  #finished = false;

  add(event: string, data: unknown): void {
    const id = this.#events.length;
    // Each `values` event is the whole conversation. A reader who is behind needs only the last.
    // Not so one with an interrupt, of which LangGraph's clients read nothing else.
    if (event === "values" && !hasInterrupt(data)) {
      if (this.#latestValues >= 0) this.#events[this.#latestValues] = undefined;
      this.#latestValues = id;
    }
    this.#events.push({ id, event, data });
    // Waking after this tick's other work lets many tokens share one write.
    for (const wake of this.#wakers.splice(0)) setImmediate(wake);
  }

  finish(outcome: Fields): void {
    this.#finished = true;
    this.add("end", outcome);
  }

  /** The events after `lastId`, in batches of all that are ready, until the run ends. */
  async *read(lastId = -1): RunEvents {
    for (let next = lastId + 1; next < this.#events.length || !this.#finished;) {
      if (next >= this.#events.length) {
        await new Promise<void>((resolve) => this.#wakers.push(resolve));
        continue;
      }
      const batch = this.#events.slice(next).filter((event) => event !== undefined);
      next = this.#events.length;
      yield batch;
    }
  }
}

function hasInterrupt(data: unknown): boolean {
  return "__interrupt__" in (data as object);
}

/** What the graph must stream for these. Its values are always wanted, as they end a `wait`. */
export function graphModes(modes: readonly ClientMode[]): StreamMode[] {
  const needed = modes.map((mode) => (mode === "messages-tuple" ? "messages" : mode));
  return [...new Set<StreamMode>(["values", ...needed])];
}

/** Passes one run's graph chunks on as the events of LangGraph's API. */
export async function translate(
  chunks: RunStream,
  modes: readonly ClientMode[],
  live: LiveRun,
): Promise<void> {
  let values: Fields = {};
  let growing: AIMessageChunk | undefined;

  function onMessage([message, { langgraph_node, langgraph_step }]: [BaseMessage, Fields]): void {
    // The graph's own metadata is several times the size of a token's chunk.
    if (modes.includes("messages-tuple"))
      live.add("messages", [message, { langgraph_node, langgraph_step }]);
    if (!modes.includes("messages")) return;
    if (!AIMessageChunk.isInstance(message)) return live.add("messages/complete", [message]);
    growing = growing && growing.id === message.id ? growing.concat(message) : message;
    live.add("messages/partial", [growing]);
  }

  function onValues(chunk: Fields): void {
    // An interrupt comes alone, and joins the values before it.
    const interrupts = [values.__interrupt__ ?? [], chunk.__interrupt__ ?? []].flat();
    const before = values.messages as BaseMessage[] | undefined;
    values = { ...values, ...chunk, ...(interrupts.length > 0 && { __interrupt__: interrupts }) };
    // A step that only planned is not worth sending the whole conversation again.
    const spoke = (values.messages as BaseMessage[] | undefined)?.at(-1) !== before?.at(-1);
    if (spoke || interrupts.length > 0) live.add("values", values);
  }

  const pauses: unknown[] = [];
  for await (const [mode, chunk] of chunks) {
    if (mode === "messages") onMessage(chunk as [BaseMessage, Fields]);
    else if (mode === "values") onValues(chunk as Fields);
    else if (mode === "updates" && hasInterrupt(chunk)) pauses.push(chunk);
    else live.add(mode, chunk);
  }
  // A RemoteGraph hangs up at this event and may answer at once, so the thread must be saved first.
  for (const pause of pauses) live.add("updates", pause);
}

/** The run as server-sent events. */
export function sendEvents(c: Context, events: RunEvents, modes: ClientMode[], log: Log): Response {
  c.header("Content-Type", "text/event-stream");
  // Without this, nginx holds the tokens back until the answer is complete.
  c.header("X-Accel-Buffering", "no");
  const frames = framesOf(events, modes, log);
  let heartbeat: NodeJS.Timeout | undefined;
  // Hono's `stream` helper chains three web streams, where one is enough.
  const body = new ReadableStream<Uint8Array>({
    start(controller): void {
      heartbeat = setInterval(() => controller.enqueue(HEARTBEAT), HEARTBEAT_MS);
    },
    async pull(controller): Promise<void> {
      const { done, value } = await frames.next();
      if (!done) return controller.enqueue(Buffer.from(value));
      clearInterval(heartbeat);
      controller.close();
    },
    cancel: () => clearInterval(heartbeat),
  });
  return c.body(body);
}

async function* framesOf(events: RunEvents, modes: ClientMode[], log: Log): AsyncGenerator<string> {
  try {
    for await (const batch of events) {
      const wanted = batch.filter((event) => isWanted(event, modes));
      if (wanted.length > 0) yield wanted.map(frame).join("");
    }
  } catch (error) {
    const data = { error: "Error", message: toRefusal(error, log).message };
    yield frame({ event: "error", data });
  }
}

/**
 * Whether a client that asked for `modes` gets the event. With none named, it gets them all. Events
 * with no id stand in for a stream that is gone, so every client gets those.
 */
function isWanted({ id, event }: RunEvent, modes: readonly ClientMode[]): boolean {
  if (modes.length === 0 || id === undefined || ["metadata", "error", "end"].includes(event))
    return true;
  const mode = event === "messages" ? "messages-tuple" : event.split("/")[0];
  return modes.some((wanted) => wanted === mode);
}

function frame({ id, event, data }: RunEvent): string {
  return `event: ${event}\ndata: ${toJson(data)}\n${id === undefined ? "" : `id: ${id}\n`}\n`;
}

/** The run's last values, or its error where LangGraph's clients look for one. */
export async function sendOutcome(c: Context, events: RunEvents): Promise<Response> {
  let outcome: unknown = {};
  for await (const batch of events) {
    for (const { event, data } of batch) {
      if (event === "values") outcome = data;
      if (event === "error") outcome = { __error__: data };
    }
  }
  return sendJson(c, outcome);
}
