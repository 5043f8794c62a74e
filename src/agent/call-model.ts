import { HumanMessage } from "@langchain/core/messages";
import { callbacksOf } from "../models/callbacks.js";
import { adviceFor, ProviderError } from "../models/provider-error.js";
import { attempt, type ModelResponse, say, type Scope } from "./attempt.js";
import { historyOf, type ModelRequest, type TurnContext } from "./build-request.js";
import { adviceOn } from "./check/answer-check.js";
import { apology, fromTheRecords, GOING_IN_CIRCLES, NO_ANSWER, NOT_CHANGED } from "./closing.js";
import { type Deps, signalOf } from "./deps.js";
import { withRetries } from "./retries.js";
import type { Run } from "./state.js";

const OFFLINE_TIMEOUT_MS = 60_000;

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
  const response = (await askWithCorrection(scope, request)) ?? (await askOffline(scope));
  return response.reply.flaw ? giveUp(scope, NO_ANSWER) : response;
}

/** A model whose reply is stopped gets one more try in a turn. After that, code answers. */
async function askWithCorrection(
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
    return askWithCorrection(scope, { ...request, advice: new HumanMessage(adviceOn(objection)) });

  const text = fromTheRecords(context, objection);
  const drawnOn = context.plan.flatMap(({ id, guess }) => (guess ? [] : id));
  if (text !== undefined) return say(scope, { text, calls: [] }, { offline: true, drawnOn });
  // With no result to give, the offline model looks it up, or proposes what was asked for.
  turn.offline = "untrue";
  if (objection.to === "claim" && turn.notices.length === 0) turn.notices.push(NOT_CHANGED);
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

function giveUp(scope: Scope, reason: string): Promise<ModelResponse> {
  return say(scope, { text: apology(reason, scope.deps.escalation), calls: [] });
}
