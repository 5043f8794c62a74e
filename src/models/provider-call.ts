import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import type { CallbackManager } from "@langchain/core/callbacks/manager";
import type { ToolDefinition } from "@langchain/core/language_models/base";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  type AIMessageChunk,
  type BaseMessage,
  SystemMessage,
} from "@langchain/core/messages";
import { mergeConfigs } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { z } from "zod";
import { begun, once } from "../common/async.js";
import { type Fields, isRecord } from "../common/json.js";
import { MAX_TOOLS } from "../search/strategies.js";
import { type Dialect, unstreamed } from "./endpoints.js";
import { callsOf, textOf } from "./messages.js";
import { definitionOf, type Offered } from "./portable-schema.js";
import { ProviderError, toProviderError } from "./provider-error.js";

const REPLY_TOKENS = 1000;
const CACHED = { cache_control: { type: "ephemeral" } } as const;
/**
 * These heed their signal and call no other runnable. So they do not need `stream`, which sets up a
 * context and a race for each chunk, and passes it through a web stream.
 */
const SELF_CONTAINED = ["openai", "azure_openai", "anthropic"];

/** One attempt: exactly what one model is sent. */
export interface ProviderCall {
  dialect: Dialect;
  messages: readonly BaseMessage[];
  tools: readonly Offered[];
  /** The longest that nothing at all may arrive. */
  silenceMs: number;
  signal?: AbortSignal | undefined;
  /** The run's observers. */
  callbacks?: CallbackManager | undefined;
}

/** Streams wherever it can, which is what tells a slow answer from a silent provider. Throws `ProviderError`. */
export async function* streamModel(call: ProviderCall): AsyncGenerator<AIMessageChunk> {
  const { signal, silenceMs } = call;
  const controller = new AbortController();
  const stop = (): void => controller.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  const watch = watchSilence(silenceMs, () => controller.abort(new ProviderError("silent")));
  try {
    if (roomAfter(call) < 0) await refuseIfCut(call);
    let fromOllama = false;
    for await (const chunk of chunksOf({ ...call, signal: controller.signal }, watch)) {
      watch.heard();
      fromOllama ||= chunk.response_metadata.system_fingerprint === "fp_ollama";
      yield chunk;
    }
    controller.signal.throwIfAborted();
    if (fromOllama) await refuseIfCut(call);
  } catch (error) {
    signal?.throwIfAborted();
    throw toProviderError(controller.signal.reason ?? error);
  } finally {
    watch.stop();
    signal?.removeEventListener("abort", stop);
  }
}

async function* chunksOf(
  { dialect, messages, tools, signal, callbacks }: ProviderCall,
  { listen }: SilenceWatch,
): AsyncGenerator<AIMessageChunk> {
  const marksCache = dialect.model._llmType() === "anthropic";
  const prompt = (marksCache ? messages.map(cachedIfSystem) : messages).map(withSignatures);
  const defined = tools.slice(0, MAX_TOOLS).map(definitionOf);
  const withTools = (
    model: BaseChatModel,
  ): Pick<BaseChatModel, "stream" | "_streamIterator" | "invoke"> =>
    (tools.length > 0 && model.bindTools?.(marksCache ? cachedTools(defined) : defined)) || model;

  // Left out, `callbacks` would be all of the run's, and its streams would show unchecked words.
  // Where the run has none it is left out, as even an empty list has every chunk traced.
  const inherited = AsyncLocalStorageProviderSingleton.getRunnableConfig()?.callbacks;
  const own = { callbacks: callbacks ?? (inherited && []), tags: ["nostream"] };
  const options = { ...mergeConfigs(dialect.options, own), signal, maxRetries: 0 };
  const stream = (): Promise<AsyncIterable<AIMessageChunk>> =>
    SELF_CONTAINED.includes(dialect.model._llmType())
      ? begun(withTools(dialect.model)._streamIterator(prompt, options))
      : withTools(dialect.model).stream(prompt, options);
  const chunks = dialect.cannotStream ? [] : await listen(stream).catch(noneIfStreamRefused);
  let readable = false;
  for await (const chunk of chunks) {
    // A chunk of usage alone is an AI chunk too.
    readable ||= hasContent(chunk) || (chunk.type === "ai" && !chunk.usage_metadata?.total_tokens);
    yield chunk;
  }
  if (readable) return;
  const whole = await listen(() => withTools(unstreamed(dialect.model)).invoke(prompt, options));
  dialect.cannotStream ||= hasContent(whole);
  yield whole;
}

function noneIfStreamRefused(error: unknown): [] {
  if (toProviderError(error).fault !== "stream") throw error;
  return [];
}

function hasContent(chunk: AIMessageChunk): boolean {
  const parts = ["content", "tool_call_chunks", "tool_calls", "invalid_tool_calls"] as const;
  return (
    parts.some((part) => chunk[part]?.length) ||
    Object.values(chunk.additional_kwargs).some(Boolean)
  );
}

/** Anthropic caches only up to each mark: the tools, which people share, and then one person's system prompt. */
function cachedTools(tools: readonly ToolDefinition[]): Fields[] {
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

/** ChatOpenAI drops unknown fields from parsed calls, but sends raw ones as they are. */
function withSignatures(message: BaseMessage): BaseMessage {
  const signatures = message.additional_kwargs.extra_content;
  if (!isRecord(signatures)) return message;
  const copy = new AIMessage({ content: message.content });
  copy.additional_kwargs = {
    tool_calls: callsOf(message).map(({ id = "", name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
      extra_content: signatures[id],
    })),
  };
  return copy;
}

/** The tokens left in a context that is known, at about four characters each, once the reply has its own. */
export function roomAfter({ dialect, messages, tools }: Omit<ProviderCall, "silenceMs">): number {
  if (dialect.contextTokens === undefined) return Infinity;
  const { length } = JSON.stringify([messages.map(textOf), tools.map(definitionOf)]);
  return dialect.contextTokens - REPLY_TOKENS - length / 4;
}

/** Ollama answers a prompt that it has cut as if it were whole. */
async function refuseIfCut(call: ProviderCall): Promise<void> {
  call.dialect.contextTokens = await ollamaContext(call.dialect);
  if (roomAfter(call) < 0) throw new ProviderError("small_context");
}

const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

/** The context that Ollama gave the model. Unknown while it is not loaded, and behind most gateways. */
async function ollamaContext({ model }: Dialect): Promise<number | undefined> {
  const { model: wanted, clientConfig } = model as {
    model?: string;
    clientConfig?: { baseURL?: string };
  };
  try {
    const url = new URL("../api/ps", clientConfig?.baseURL?.replace(/\/*$/, "/"));
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(2000) });
    const { models } = loadedModels.parse(await response.json());
    return models.find(({ name }) => name === wanted || name === `${wanted}:latest`)
      ?.context_length;
  } catch {
    return undefined;
  }
}

/** A whole reply may take this many times the longest silence, but never over five minutes more. */
const SILENCES_IN_A_REPLY = 20;
const LONGEST_WRITING_MS = 300_000;
const LOOKS_IN_A_SILENCE = 10;

type Sockets = Map<object, Socket>;

const listener = new AsyncLocalStorage<Sockets>();

/**
 * SDKs swallow pings, comments and fields that they do not know. Node's `fetch` reports each request's
 * socket on these channels, so bytes can be counted whoever built the model.
 */
const followRequests = once(() => {
  const listeners = new WeakMap<object, Sockets | undefined>();
  const on = (event: string, handle: (sent: { request: object; socket: Socket }) => void): void =>
    subscribe(`undici:${event}`, handle as (message: unknown) => void);
  on("request:create", ({ request }) => listeners.set(request, listener.getStore()));
  on("client:sendHeaders", ({ request, socket }) => listeners.get(request)?.set(request, socket));
  on("request:trailers", ({ request }) => listeners.get(request)?.delete(request));
});

interface SilenceWatch {
  /** Takes any byte that answers a request made by `send` as progress. */
  listen<T>(send: () => T): T;
  /** Progress that came some other way. */
  heard(): void;
  stop(): void;
}

/** Calls `giveUp` when nothing has arrived for `silenceMs`, or when a reply never ends. */
function watchSilence(silenceMs: number, giveUp: () => void): SilenceWatch {
  followRequests();
  const sockets: Sockets = new Map();
  const deadline =
    Date.now() + Math.min(silenceMs * SILENCES_IN_A_REPLY, silenceMs + LONGEST_WRITING_MS);
  const lookMs = Math.min(silenceMs / LOOKS_IN_A_SILENCE, 1000);
  // Counted in looks, so that time in which this process was too busy to read is not the provider's.
  let quietLooks = 0;
  let counted = 0;
  const timer = setInterval(() => {
    const bytes = [...sockets.values()].reduce((sum, socket) => sum + socket.bytesRead, 0);
    quietLooks = bytes === counted ? quietLooks + 1 : 0;
    counted = bytes;
    if (quietLooks * lookMs >= silenceMs || Date.now() >= deadline) giveUp();
  }, lookMs);
  return {
    listen: (send) => listener.run(sockets, send),
    heard: () => void (quietLooks = 0),
    stop: () => clearInterval(timer),
  };
}
