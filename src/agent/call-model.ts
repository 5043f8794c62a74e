import { type AIMessage, HumanMessage } from "@langchain/core/messages";
import { callbacksOf, ReplyStream } from "../models/callbacks.js";
import type { Marks } from "../models/messages.js";
import { type ProviderCall, streamModel } from "../models/provider-call.js";
import { adviceFor, ProviderError } from "../models/provider-error.js";
import { cutTo, readReply, type Reply, toMessage } from "../models/reply.js";
import { historyOf, type ModelRequest, type TurnContext } from "./build-request.js";
import { adviceOn, AnswerCheck, type Objection } from "./check/answer-check.js";
import {
  apology,
  closeReply,
  fromTheRecords,
  GOING_IN_CIRCLES,
  NO_ANSWER,
  NOT_CHANGED,
} from "./closing.js";
import { confidentialMark } from "./confidential.js";
import { type Deps, signalOf } from "./deps.js";
import { announceWaiting } from "./events.js";
import { prefixOf } from "./history.js";

import { wantsChange } from "./receipts.js";
import { withRetries } from "./retries.js";
import type { Run } from "./state.js";
import { traceChat } from "./tracing.js";

const OFFLINE_TIMEOUT_MS = 60_000;

interface ModelResponse {
  reply: Reply;
  /** The reply as the thread keeps it. */
  message: AIMessage;
  /** Why it was stopped, and is no answer. */
  objection?: Objection;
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
  const response = (await askForTheTruth(scope, request)) ?? (await askOffline(scope));
  return response.reply.flaw ? giveUp(scope, NO_ANSWER) : response;
}

/** A model whose reply is stopped gets one more try in a turn. After that, code answers. */
async function askForTheTruth(
  scope: Scope,
  request: ModelRequest,
): Promise<ModelResponse | undefined> {
  const { context } = scope;
  const { turn } = context;
  const response = await askProvider(scope, request);
  const objection = response?.objection;
  if (!objection) return response;
  turn.stopped = (turn.stopped ?? 0) + 1;
  if (turn.stopped === 1)
    return askForTheTruth(scope, { ...request, advice: new HumanMessage(adviceOn(objection)) });

  const text = fromTheRecords(context, objection);
  const drawnOn = context.plan.flatMap(({ id, guess }) => (guess ? [] : id));
  if (text !== undefined) return say(scope, { text, calls: [] }, { offline: true, drawnOn });
  // With no result to give, the offline model looks it up, or proposes what was asked for.
  turn.offline = "untrue";
  if (objection.to === "claim") turn.notices.push(NOT_CHANGED);
  return undefined;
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
      attempt: (call) => attempt(scope, call, request),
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
async function attempt(
  scope: Scope,
  call: ProviderCall,
  request?: ModelRequest,
): Promise<ModelResponse> {
  const { deps, context, run } = scope;
  const { user, catalogue, turn, delegation } = context;
  const check =
    request && deps.checkAnswers
      ? new AnswerCheck({
          ...request,
          tools: catalogue,
          today: user.today,
          wantsChange: () => wantsChange(deps, context),
        })
      : undefined;
  turn.usage.modelCalls++;
  const stream = new ReplyStream();
  if (!delegation)
    await stream.open(
      run,
      call.messages.filter((message) => message !== request?.advice),
    );
  // A new message, though it is empty, tells clients to drop the half sentence that was stopped.
  if (request?.advice) await stream.write("");
  const stopWaiting = turn.offline ? undefined : announceWaiting(run);
  const show = async (written: string): Promise<void> => {
    const text = check ? check.push(written) : written;
    if (!text) return;
    if (!delegation) stopWaiting?.();
    await stream.write(text);
  };
  try {
    const read = (): Promise<Reply> => readReply(streamModel(call), context, show);
    const reply = await traceChat(call.dialect.model, read, ({ usage }) => usage);
    turn.usage.inputTokens += reply.usage?.input_tokens ?? 0;
    turn.usage.outputTokens += reply.usage?.output_tokens ?? 0;
    const prefix = reply.opaque?.blocks.length && prefixOf(call.messages, call.tools);
    const marks = prefix ? { prefix } : {};
    return await (check
      ? finishChecked(scope, reply, stream, marks, check)
      : finish(scope, reply, stream, marks));
  } catch (error) {
    await stream.fail(error);
    throw error;
  } finally {
    stopWaiting?.();
  }
}

/** A reply that was stopped is no answer, but its calls still run, and one that was cut off says so. */
async function finishChecked(
  scope: Scope,
  written: Reply,
  stream: ReplyStream,
  marks: Marks,
  check: AnswerCheck,
): Promise<ModelResponse> {
  const { objection, passed, drawnOn } = check.end();
  if (!objection) return finish(scope, written, stream, { ...marks, drawnOn });
  if (written.flaw || written.cutOff) return finish(scope, cutTo(written, passed), stream, marks);
  const reply = { text: passed, calls: [] };
  await stream.end(reply);
  if (written.calls.length > 0) return say(scope, cutTo(written, ""), marks);
  return { reply, message: toMessage(reply, stream.id, marks), objection };
}

function giveUp(scope: Scope, reason: string): Promise<ModelResponse> {
  return say(scope, { text: apology(reason, scope.deps.escalation), calls: [] });
}

async function say(scope: Scope, reply: Reply, marks?: Marks): Promise<ModelResponse> {
  const { context, run } = scope;
  const stream = new ReplyStream();
  if (!context.delegation) await stream.open(run, context.messages.slice(-1));
  return finish(scope, reply, stream, marks);
}

/** Adds what code must say, shows it, and makes the message to keep. */
async function finish(
  { deps, context }: Scope,
  written: Reply,
  stream: ReplyStream,
  marks?: Marks,
): Promise<ModelResponse> {
  const { turn, catalogue, delegation } = context;
  const { open, ...reply } = closeReply(written, context, deps, marks?.offline);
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
