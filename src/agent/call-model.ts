import type { AIMessage } from "@langchain/core/messages";
import { callbacksOf, ReplyStream } from "../models/callbacks.js";
import type { Marks } from "../models/messages.js";
import { type ProviderCall, streamModel } from "../models/provider-call.js";
import { adviceFor, ProviderError } from "../models/provider-error.js";
import { readReply, type Reply, toMessage } from "../models/reply.js";
import { historyOf, type ModelRequest, type TurnContext } from "./build-request.js";
import { apology, closeReply, GOING_IN_CIRCLES, NO_ANSWER } from "./closing.js";
import { confidentialMark } from "./confidential.js";
import { type Deps, signalOf } from "./deps.js";
import { announceWaiting } from "./events.js";
import { prefixOf } from "./history.js";

import { withRetries } from "./retries.js";
import type { Run } from "./state.js";
import { traceChat } from "./tracing.js";

const OFFLINE_TIMEOUT_MS = 60_000;

interface ModelResponse {
  reply: Reply;
  /** The reply as the thread keeps it. */
  message: AIMessage;
}

interface Scope {
  deps: Deps;
  context: TurnContext;
  run: Run;
}

/** Gets the next reply from the provider, or from the offline model when that fails, and streams it. */
export async function callModel(
  deps: Deps,
  context: TurnContext,
  request: ModelRequest,
  run: Run,
): Promise<ModelResponse> {
  const scope = { deps, context, run };
  if (context.turn.usage.modelCalls >= deps.settings.maxSteps)
    return giveUp(scope, GOING_IN_CIRCLES);
  const response = (await askProvider(scope, request)) ?? (await askOffline(scope));
  return response.reply.flaw ? giveUp(scope, NO_ANSWER) : response;
}

/** Undefined when the offline model answers the rest of the turn. */
async function askProvider(
  scope: Scope,
  request: ModelRequest,
): Promise<ModelResponse | undefined> {
  const { deps, context, run } = scope;
  const { turn, tools } = context;
  if (!deps.model || turn.offline) return undefined;
  try {
    return await withRetries(await deps.model(), {
      ...request,
      settings: deps.settings,
      closed: deps.closed,
      signal: signalOf(run),
      callbacks: callbacksOf(run, "observers"),
      attempt: (call) => attempt(scope, call),
    });
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    deps.log.warn({ fault: error.fault }, adviceFor(error));
    turn.offline = "fallback";
    if (error.fault === "filtered") {
      // What a filter refuses is often a report of abuse, so every route is offered.
      turn.offers = tools.filter((tool) => tool.offer).map((tool) => tool.name);
      turn.confidential = true;
    }
    return undefined;
  }
}

async function askOffline(scope: Scope): Promise<ModelResponse> {
  const { user, tools, messages, delegation } = scope.context;
  return attempt(scope, {
    dialect: { model: await scope.deps.offline.modelFor({ user, tools }), options: {} },
    messages: historyOf(messages, delegation),
    tools: [],
    silenceMs: OFFLINE_TIMEOUT_MS,
    signal: signalOf(scope.run),
    callbacks: callbacksOf(scope.run, "observers"),
  }).catch((error: unknown) => {
    // It reads the database, whose failure is no provider's.
    throw (error instanceof ProviderError && error.cause) || error;
  });
}

/** One call of one model. The user is told that it is at work until there are words to read. */
async function attempt(scope: Scope, call: ProviderCall): Promise<ModelResponse> {
  const { context, run } = scope;
  const { turn, delegation } = context;
  turn.usage.modelCalls++;
  const stream = new ReplyStream();
  if (!delegation) await stream.open(run, call.messages);
  const stopWaiting = turn.offline ? undefined : announceWaiting(run);
  const show = (text: string): Promise<void> => {
    if (!delegation) stopWaiting?.();
    return stream.write(text);
  };
  try {
    const read = (): Promise<Reply> => readReply(streamModel(call), context, show);
    const reply = await traceChat(call.dialect.model, read, ({ usage }) => usage);
    turn.usage.inputTokens += reply.usage?.input_tokens ?? 0;
    turn.usage.outputTokens += reply.usage?.output_tokens ?? 0;
    const prefix = reply.opaque?.blocks.length && prefixOf(call.messages, call.tools);
    return await finish(scope, reply, stream, prefix ? { prefix } : {});
  } catch (error) {
    await stream.fail(error);
    throw error;
  } finally {
    stopWaiting?.();
  }
}

async function giveUp(scope: Scope, reason: string): Promise<ModelResponse> {
  const { deps, context, run } = scope;
  const stream = new ReplyStream();
  if (!context.delegation) await stream.open(run, context.messages.slice(-1));
  return finish(scope, { text: apology(reason, deps.escalation), calls: [] }, stream);
}

/** Adds what code must say, shows it, and makes the message to keep. */
async function finish(
  { deps, context }: Scope,
  written: Reply,
  stream: ReplyStream,
  marks?: Marks,
): Promise<ModelResponse> {
  const { turn, catalogue, delegation } = context;
  const { open, ...reply } = closeReply(written, context, deps.escalation);
  await stream.end(reply);
  const message = toMessage(reply, stream.id, {
    request: turn.requestId,
    ...(turn.offline ? { offline: true } : { open }),
    ...confidentialMark(reply.calls, catalogue),
    ...marks,
    ...(delegation && { delegation: delegation.id }),
  });
  return { reply, message };
}
