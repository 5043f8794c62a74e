// A run's callback handlers are of two kinds. Tracers and other observers are given the provider's own
// call. Those that feed the run's streams are given only the reply that a user may read.
import { randomUUID } from "node:crypto";
import { PassThrough } from "node:stream";
import { CallbackManager, type CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { convertChunksToEvents } from "@langchain/core/language_models/compat";
import type { Serialized } from "@langchain/core/load/serializable";
import {
  AIMessageChunk,
  type AIMessageChunkFields,
  type BaseMessage,
} from "@langchain/core/messages";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { Reply } from "./reply.js";

type Ending = Partial<AIMessageChunkFields>;

const EVENTS_V3 = "StreamProtocolMessagesHandler";
/** Behind the `messages` mode, `streamEvents` and `streamLog`. Only LangGraph's two heed `nostream`. */
const STREAM_HANDLERS = [
  "StreamMessagesHandler",
  EVENTS_V3,
  "event_stream_tracer",
  "log_stream_tracer",
];
const MODEL: Serialized = { lc: 1, type: "not_implemented", id: ["hrdesk", "model"] };

/** Undefined when there are none, as LangChain copies a manager for every chunk. */
export function callbacksOf(
  { callbacks, tags, metadata }: RunnableConfig,
  kind: "observers" | "streams",
): CallbackManager | undefined {
  const copy = CallbackManager.configure(callbacks, undefined, tags, undefined, metadata);
  for (const handler of copy?.handlers ?? [])
    if (STREAM_HANDLERS.includes(handler.name) !== (kind === "streams"))
      copy?.removeHandler(handler);
  return copy?.handlers.length ? copy : undefined;
}

/** A run's context that takes each reply itself, with no callback handler. JSON cannot forge one. */
export interface ReplyListener {
  onReply(piece: AIMessageChunk, config: RunnableConfig): void;
}

/**
 * Shows one reply on a run's streams, as a chat model's. LangGraph's `pushMessage` cannot: it misses
 * `streamEvents` v2, and gives v3 only whole messages.
 */
export class ReplyStream {
  readonly id = randomUUID();
  #run: CallbackManagerForLLMRun | undefined;
  /** `streamEvents` v3 takes events, which LangChain makes from a stream of chunks. */
  #v3: { chunks: PassThrough; sent: Promise<void> } | undefined;
  #listener: Gathered | undefined;
  #shown = 0;

  /** Until it is opened, it shows nothing. */
  async open(
    config: RunnableConfig & { context?: object },
    prompt: readonly BaseMessage[],
  ): Promise<void> {
    const { onReply }: Partial<ReplyListener> = config.context ?? {};
    if (typeof onReply === "function")
      this.#listener = gathered((text, fields) => onReply(this.#message(text, fields), config));
    const streams = callbacksOf(config, "streams");
    if (!streams) return;
    streams.addMetadata({ ls_integration: "langchain_chat_model", ls_model_type: "chat" });
    const unset = [undefined, undefined, undefined, undefined, undefined] as const;
    [this.#run] = await streams.handleChatModelStart(MODEL, [[...prompt]], ...unset, "model");
    if (!streams.handlers.some(({ name }) => name === EVENTS_V3)) return;
    const chunks = new PassThrough({ objectMode: true });
    this.#v3 = { chunks, sent: this.#sendAsEvents(chunks) };
  }

  async write(text: string, fields?: Ending): Promise<void> {
    this.#shown += text.length;
    this.#listener?.write(text, fields);
    if (!this.#run) return;
    const chunk = this.#chunk(text, fields);
    this.#v3?.chunks.write(chunk);
    await this.#run.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
  }

  /** Shows the rest of the reply's text, and then its calls. */
  async end({ text, calls, usage }: Reply): Promise<void> {
    if (text.length > this.#shown) await this.write(text.slice(this.#shown));
    // v3 numbers text and calls in one series.
    const first = this.#v3 && text ? 1 : 0;
    const tool_call_chunks = calls.map(({ id, name, args }, at) => ({
      type: "tool_call_chunk" as const,
      id,
      name,
      args: JSON.stringify(args),
      index: first + at,
    }));
    const ending = { tool_call_chunks, usage_metadata: usage };
    await this.write("", ending);
    this.#v3?.chunks.end();
    await this.#v3?.sent;
    await this.#run?.handleLLMEnd({ generations: [[this.#chunk(text, ending)]] });
  }

  async fail(error: unknown): Promise<void> {
    this.#listener?.flush();
    await this.#run?.handleLLMError(error);
  }

  #message(text: string, fields?: Ending): AIMessageChunk {
    return new AIMessageChunk({ ...fields, id: this.id, content: text });
  }

  #chunk(text: string, fields?: Ending): ChatGenerationChunk {
    return new ChatGenerationChunk({ message: this.#message(text, fields), text });
  }

  async #sendAsEvents(chunks: AsyncIterable<ChatGenerationChunk>): Promise<void> {
    for await (const event of convertChunksToEvents(chunks))
      await this.#run?.handleChatModelStreamEvent(event);
  }
}

interface Gathered {
  write(text: string, ending?: Ending): void;
  flush(): void;
}

/** Sends a piece at once, and those that arrived together with it as one more. */
function gathered(send: Gathered["write"]): Gathered {
  let waiting: string | undefined;
  function flush(): void {
    if (waiting) send(waiting);
    waiting = undefined;
  }
  function write(text: string, ending?: Ending): void {
    if (waiting !== undefined && !ending) return void (waiting += text);
    flush();
    send(text, ending);
    waiting = "";
    // It runs once no promise has anything more to do.
    process.nextTick(flush);
  }
  return { write, flush };
}
