import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessageChunk, BaseMessage } from "@langchain/core/messages";
import type { Tool } from "../runtime/tool.js";
import { portableSchema } from "./portable-schema.js";
import { ProviderError, toProviderError } from "./provider-error.js";
import { withSignatures } from "./reply-message.js";

/** OpenAI's limit, and the lowest among the providers. */
export const MAX_TOOLS = 128;
const MAX_DESCRIPTION = 1024;
/** A whole reply may take this many times the longest silence. */
const SILENCES_IN_A_REPLY = 20;

export type Offered = Pick<Tool, "name" | "description" | "schema">;

export interface ModelRequest {
  model: BaseChatModel;
  messages: readonly BaseMessage[];
  tools: readonly Offered[];
  signal: AbortSignal | undefined;
  /** The longest silence before the first chunk, and between later ones. */
  firstChunkMs: number;
  nextChunkMs: number;
}

const definitions = new WeakMap<Offered, object>();

/** OpenAI's function format, which LangChain's other chat models read too. */
export function definitionOf(tool: Offered): object {
  const definition = definitions.get(tool) ?? {
    type: "function",
    function: {
      name: tool.name,
      description: tool.description.slice(0, MAX_DESCRIPTION),
      parameters: portableSchema(tool.schema.json),
    },
  };
  definitions.set(tool, definition);
  return definition;
}

type Bound = Pick<BaseChatModel, "stream" | "invoke">;

const lastBound = new WeakMap<BaseChatModel, { tools: readonly Offered[]; bound: Bound }>();

/** Binding builds a new model and a new client, so the last one is kept: the tools rarely change. */
function withTools(model: BaseChatModel, tools: readonly Offered[]): Bound {
  if (tools.length === 0 || !model.bindTools) return model;
  const last = lastBound.get(model);
  if (last?.tools.length === tools.length && last.tools.every((tool, at) => tool === tools[at]))
    return last.bound;
  const bound = model.bindTools(tools.slice(0, MAX_TOOLS).map(definitionOf));
  lastBound.set(model, { tools, bound });
  return bound;
}

/** Endpoints whose streams cannot be read: they ignore `stream`, or name no role. */
const cannotStream = new WeakSet<BaseChatModel>();

async function* chunksOf(
  { model, messages, tools }: ModelRequest,
  signal: AbortSignal,
): AsyncGenerator<AIMessageChunk> {
  const bound = withTools(model, tools);
  const prompt = messages.map(withSignatures);
  // With no callbacks, the graph's streams see only what has been checked.
  const options = { signal, callbacks: [], maxRetries: 0 };
  let readable = false;
  for await (const chunk of cannotStream.has(model) ? [] : await bound.stream(prompt, options)) {
    // A chunk of usage alone is an AI chunk too.
    readable ||= isProgress(chunk) || (chunk.type === "ai" && !chunk.usage_metadata?.total_tokens);
    yield chunk;
  }
  if (readable) return;
  const whole = await bound.invoke(prompt, options);
  if (isProgress(whole)) cannotStream.add(model);
  yield whole;
}

function isProgress(chunk: AIMessageChunk): boolean {
  const parts = ["content", "tool_call_chunks", "tool_calls", "invalid_tool_calls"] as const;
  return (
    parts.some((part) => chunk[part]?.length) ||
    Object.values(chunk.additional_kwargs).some(Boolean)
  );
}

/** Streams wherever it can, which is what tells a slow answer from a silent provider. Throws `ProviderError`. */
export async function* streamModel(request: ModelRequest): AsyncGenerator<AIMessageChunk> {
  const { signal, firstChunkMs, nextChunkMs } = request;
  const controller = new AbortController();
  const stop = (): void => controller.abort(signal?.reason);
  const abortIn = (ms: number): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new ProviderError("silent")), ms);
  const deadline = Date.now() + nextChunkMs * SILENCES_IN_A_REPLY;
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  let timer = abortIn(firstChunkMs);
  try {
    for await (const chunk of chunksOf(request, controller.signal)) {
      if (isProgress(chunk)) {
        clearTimeout(timer);
        timer = abortIn(Math.min(nextChunkMs, deadline - Date.now()));
      }
      yield chunk;
    }
    controller.signal.throwIfAborted();
  } catch (error) {
    signal?.throwIfAborted();
    throw toProviderError(controller.signal.reason ?? error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}
