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

/**
 * Shows one reply on a run's streams, as a chat model's. LangGraph's `pushMessage` cannot: it misses
 * `streamEvents` v2, and gives v3 only whole messages.
 */
export class ReplyStream {
  readonly id = randomUUID();
  #run: CallbackManagerForLLMRun | undefined;
  /** `streamEvents` v3 takes events, which LangChain makes from a stream of chunks. */
  #v3: { chunks: PassThrough; sent: Promise<void> } | undefined;
  #shown = 0;

  /** Until it is opened, it shows nothing. */
  async open(config: RunnableConfig, prompt: readonly BaseMessage[]): Promise<void> {
    const streams = callbacksOf(config, "streams");
    if (!streams) return;
    streams.addMetadata({ ls_integration: "langchain_chat_model", ls_model_type: "chat" });
    const unset = [undefined, undefined, undefined, undefined, undefined] as const;
    [this.#run] = await streams.handleChatModelStart(MODEL, [[...prompt]], ...unset, "model");
    if (!streams.handlers.some(({ name }) => name === EVENTS_V3)) return;
    const chunks = new PassThrough({ objectMode: true });
    this.#v3 = { chunks, sent: this.#sendAsEvents(chunks) };
  }

  async write(text: string, fields?: Partial<AIMessageChunkFields>): Promise<void> {
    if (!this.#run) return;
    const chunk = this.#chunk(text, fields);
    this.#shown += text.length;
    this.#v3?.chunks.write(chunk);
    await this.#run.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
  }

  /** Shows the rest of the reply's text, and then its calls. */
  async end({ text, calls, usage }: Reply): Promise<void> {
    if (!this.#run) return;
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
    await this.#run.handleLLMEnd({ generations: [[this.#chunk(text, ending)]] });
  }

  async fail(error: unknown): Promise<void> {
    await this.#run?.handleLLMError(error);
  }

  #chunk(text: string, fields?: Partial<AIMessageChunkFields>): ChatGenerationChunk {
    const message = new AIMessageChunk({ ...fields, id: this.id, content: text });
    return new ChatGenerationChunk({ message, text });
  }

  async #sendAsEvents(chunks: AsyncIterable<ChatGenerationChunk>): Promise<void> {
    for await (const event of convertChunksToEvents(chunks))
      await this.#run?.handleChatModelStreamEvent(event);
  }
}
