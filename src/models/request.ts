import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type AIMessageChunk, type BaseMessage, SystemMessage } from "@langchain/core/messages";
import type { Fields } from "../common/json.js";
import type { Dialect } from "./dialects.js";
import { textOf } from "./messages.js";
import { OLLAMA, ollamaContext } from "./ollama.js";
import { type Definition, definitionOf, type Offered } from "./portable-schema.js";
import { ProviderError, toProviderError } from "./provider-error.js";
import { withSignatures } from "./reply-message.js";
import { type SilenceWatch, watchSilence } from "./silence.js";

/** OpenAI's limit, and the lowest among the providers. */
export const MAX_TOOLS = 128;
const REPLY_TOKENS = 1000;
const CACHED = { cache_control: { type: "ephemeral" } } as const;

export interface ModelRequest {
  dialect: Dialect;
  messages: readonly BaseMessage[];
  tools: readonly Offered[];
  signal: AbortSignal | undefined;
  /** The longest that nothing at all may arrive. */
  silenceMs: number;
}

export { definitionOf, type Offered };

/** The tokens left in a context that is known, at about four characters each, once the reply has its own. */
export function roomAfter(request: Pick<ModelRequest, "dialect" | "messages" | "tools">): number {
  const { dialect, messages, tools } = request;
  if (dialect.contextTokens === undefined) return Infinity;
  const { length } = JSON.stringify([messages.map(textOf), tools.map(definitionOf)]);
  return dialect.contextTokens - REPLY_TOKENS - length / 4;
}

type Bound = Pick<BaseChatModel, "stream" | "invoke">;

const lastBound = new WeakMap<Dialect, { tools: readonly Offered[]; bound: Bound }>();

/** Binding can build a new model and a new client, so the last one is kept: the tools rarely change. */
function withTools(dialect: Dialect, tools: readonly Offered[]): Bound {
  const { model, marksCache } = dialect;
  if (tools.length === 0 || !model.bindTools) return model;
  const last = lastBound.get(dialect);
  if (last?.tools.length === tools.length && last.tools.every((tool, at) => tool === tools[at]))
    return last.bound;
  const defined = tools.slice(0, MAX_TOOLS).map(definitionOf);
  const bound = model.bindTools(marksCache ? cachedTools(defined) : defined);
  lastBound.set(dialect, { tools, bound });
  return bound;
}

/** Anthropic caches up to each mark: the tools, which people share, and then one person's system prompt. */
function cachedTools(tools: readonly Definition[]): Fields[] {
  return tools.map(({ function: { parameters, ...tool } }, at) => ({
    ...tool,
    input_schema: parameters,
    ...(at === tools.length - 1 && CACHED),
  }));
}

function cachedIfSystem(message: BaseMessage): BaseMessage {
  if (message.type !== "system") return message;
  return new SystemMessage({ content: [{ type: "text", text: textOf(message), ...CACHED }] });
}

async function* chunksOf(
  { dialect, messages, tools }: ModelRequest,
  signal: AbortSignal,
  { listen }: SilenceWatch,
): AsyncGenerator<AIMessageChunk> {
  const bound = withTools(dialect, tools);
  const prompt = (dialect.marksCache ? messages.map(cachedIfSystem) : messages).map(withSignatures);
  // With none of the run's callbacks, the graph's streams see only what has been checked.
  const options = { callbacks: [], ...dialect.options, signal, maxRetries: 0 };
  const chunks = dialect.cannotStream
    ? []
    : await listen(() => bound.stream(prompt, options)).catch((error: unknown) => {
        if (toProviderError(error).fault !== "stream") throw error;
        return [];
      });
  let readable = false;
  for await (const chunk of chunks) {
    // A chunk of usage alone is an AI chunk too.
    readable ||= hasContent(chunk) || (chunk.type === "ai" && !chunk.usage_metadata?.total_tokens);
    yield chunk;
  }
  if (readable) return;
  const whole = await listen(() => bound.invoke(prompt, options));
  dialect.cannotStream ||= hasContent(whole);
  yield whole;
}

function hasContent(chunk: AIMessageChunk): boolean {
  const parts = ["content", "tool_call_chunks", "tool_calls", "invalid_tool_calls"] as const;
  return (
    parts.some((part) => chunk[part]?.length) ||
    Object.values(chunk.additional_kwargs).some(Boolean)
  );
}

/** Ollama answers a prompt that it has cut as if it were whole. */
async function refuseIfCut(request: ModelRequest): Promise<void> {
  request.dialect.contextTokens = await ollamaContext(request.dialect);
  if (roomAfter(request) < 0) throw new ProviderError("small_context");
}

/** Streams wherever it can, which is what tells a slow answer from a silent provider. Throws `ProviderError`. */
export async function* streamModel(request: ModelRequest): AsyncGenerator<AIMessageChunk> {
  const { signal, silenceMs } = request;
  const controller = new AbortController();
  const stop = (): void => controller.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  const watch = watchSilence(silenceMs, () => controller.abort(new ProviderError("silent")));
  try {
    if (roomAfter(request) < 0) await refuseIfCut(request);
    let fromOllama = false;
    for await (const chunk of chunksOf(request, controller.signal, watch)) {
      watch.heard();
      fromOllama ||= chunk.response_metadata.system_fingerprint === OLLAMA;
      yield chunk;
    }
    controller.signal.throwIfAborted();
    if (fromOllama) await refuseIfCut(request);
  } catch (error) {
    signal?.throwIfAborted();
    throw toProviderError(controller.signal.reason ?? error);
  } finally {
    watch.stop();
    signal?.removeEventListener("abort", stop);
  }
}
