import { randomUUID } from "node:crypto";
import type { AIMessage } from "@langchain/core/messages";
import { drain } from "../common/async.js";
import { callsOf } from "../models/messages.js";
import { adviceFor, ProviderError } from "../models/provider-error.js";
import { type MessageSource, relay } from "../models/relay.js";
import { readReply, type Reply, type ReplyScope } from "../models/reply.js";
import { toMessage } from "../models/reply-message.js";
import { type ModelRequest, streamModel } from "../models/request.js";
import { asStep, type Brief, historyOf, type Step, type TurnContext } from "./build-request.js";
import { closingWords, foundSoFar, GOING_IN_CIRCLES, NO_ANSWER, reachesUser } from "./closing.js";
import { confidentialMark, unshownSecrets } from "./confidential.js";
import type { Deps } from "./deps.js";
import { announceWaiting } from "./events.js";
import { signalOf } from "./known-run.js";
import { isLooping } from "./plan.js";
import { prefixOf } from "./replay.js";
import { withRetries } from "./retries.js";
import type { Run } from "./state.js";
import { traceChat } from "./tracing.js";
import { writeNotices } from "./unfinished.js";

const OFFLINE_PATIENCE_MS = 60_000;

type Words = AsyncGenerator<string, Reply>;

export interface Spoken {
  reply: Reply;
  message: AIMessage;
}

/** Gets the next reply: from the provider, or from the offline model when that fails. */
export async function callModel(
  deps: Deps,
  context: Step | TurnContext,
  brief: Brief,
  run: Run,
): Promise<Spoken> {
  const step = asStep(context);
  const { turn, audience, messages, delegation } = step;
  const { settings, closed } = deps;
  const signal = signalOf(run);
  if (turn.usage.modelCalls >= settings.maxSteps) return say(GOING_IN_CIRCLES, step, run);
  const attempt = (request: ModelRequest): Promise<Spoken> => {
    turn.usage.modelCalls++;
    const reading = readReply(streamModel(request), scopeOf(step));
    return traceChat(
      request.dialect.model,
      () => deliver(turn.offline ? reading : awaited(reading, step, run), request, step, run),
      ({ reply }) => reply.usage,
    );
  };

  let spoken: Spoken | undefined;
  if (deps.model && !turn.offline) {
    try {
      spoken = await withRetries(
        await deps.model(),
        { ...brief, settings, signal, closed },
        attempt,
      );
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      fallBack(deps, step, error);
    }
  }
  spoken ??= await attempt({
    dialect: { model: await deps.offline.modelFor(audience), options: {} },
    messages: historyOf(messages, delegation),
    tools: [],
    signal,
    silenceMs: OFFLINE_PATIENCE_MS,
  }).catch((error: unknown) => {
    // It reads the database, whose failure is no provider's.
    throw (error instanceof ProviderError && error.cause) || error;
  });
  return spoken.reply.flaw ? say(NO_ANSWER, step, run) : spoken;
}

/** Shows that the model is at work, until the user has its first words to read. */
async function* awaited(source: Words, { delegation }: Step, run: Run): Words {
  const stop = announceWaiting(run);
  try {
    for (;;) {
      const next = await source.next();
      if (next.done) return next.value;
      if (!delegation) stop();
      yield next.value;
    }
  } finally {
    stop();
  }
}

function fallBack({ log }: Deps, { turn, audience }: Step, error: ProviderError): void {
  log.warn({ fault: error.fault }, adviceFor(error));
  turn.offline = "fallback";
  if (error.fault !== "filtered") return;
  // What a filter refuses is often a report of abuse, so every route is offered.
  turn.offers = audience.tools.filter((tool) => tool.offer).map((tool) => tool.name);
  turn.confidential = true;
}

function scopeOf({ audience, messages }: Step): ReplyScope {
  return {
    toolNames: new Set(audience.tools.map((tool) => tool.name)),
    isTaken: (id) => messages.some((message) => callsOf(message).some((call) => call.id === id)),
  };
}

function say(text: string, step: Step, run: Run): Promise<Spoken> {
  async function* words(): Words {
    yield text;
    const opaque = { blocks: [], fields: {}, metadata: {} };
    return { text, calls: [], flaw: undefined, cutOff: false, opaque, usage: undefined };
  }
  return deliver(words(), { messages: step.messages.slice(-1), tools: [] }, step, run);
}

/** Streams a reply to the user with what code adds to it, and builds the message to keep. */
async function deliver(
  source: Words,
  { messages: prompt, tools }: Pick<ModelRequest, "messages" | "tools">,
  step: Step,
  run: Run,
): Promise<Spoken> {
  const { turn, plan, audience, delegation } = step;
  const id = randomUUID();
  let reply!: Reply;

  async function* completed(): MessageSource {
    reply = yield* source;
    turn.usage.inputTokens += reply.usage?.input_tokens ?? 0;
    turn.usage.outputTokens += reply.usage?.output_tokens ?? 0;
    const open = { head: reply.text.length, tail: 0 };
    // The offline model words every result itself.
    const secrets = delegation || turn.offline ? [] : unshownSecrets(step);
    if (reply.flaw === "empty" && secrets.length > 0) reply.flaw = undefined;
    if (isLooping(plan, reply.calls)) {
      const stop =
        (reply.text ? "\n\n" : "") + [...foundSoFar(step), GOING_IN_CIRCLES].join("\n\n");
      reply = {
        ...reply,
        text: reply.text + stop,
        calls: [],
        opaque: { blocks: [], fields: {}, metadata: {} },
      };
      yield stop;
    }
    if (!reply.flaw && !delegation && reachesUser(reply, audience)) {
      // Told only to ask again, the user would repeat a write that is done.
      if (reply.cutOff || [NO_ANSWER, GOING_IN_CIRCLES].some((words) => reply.text.endsWith(words)))
        turn.notices.push(...writeNotices({ ...step, ...audience } as Step & TurnContext));
      const { results, offers } = closingWords(reply, secrets, step);
      const closing = results + offers;
      open.tail = offers.length;
      reply.text += closing;
      turn.notices = [];
      turn.offers = [];
      if (closing) yield closing;
    }
    return toMessage(reply, id, {
      request: turn.requestId,
      ...(turn.offline ? { offline: true } : { open }),
      ...confidentialMark(reply.calls, step.catalogue),
      ...(reply.opaque.blocks.length > 0 && { prefix: prefixOf(prompt, tools) }),
      ...(delegation && { delegation: delegation.id }),
    });
  }

  const message = await (delegation ? drain(completed()) : relay(id, completed(), prompt, run));
  return { reply, message };
}
