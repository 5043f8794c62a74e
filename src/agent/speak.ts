import { randomUUID } from "node:crypto";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { adviceFor, ProviderError } from "../models/provider-error.js";
import { type MessageSource, relay } from "../models/relay.js";
import { toMessage } from "../models/reply-message.js";
import { readReply, type Reply, type ReplyScope } from "../models/reply.js";
import { type ModelRequest, streamModel } from "../models/request.js";
import { drain } from "../runtime/drain.js";
import type { Brief } from "./brief.js";
import { closingWords, foundSoFar, GOING_IN_CIRCLES, NO_ANSWER, reachesUser } from "./closing.js";
import { consult } from "./consult.js";
import { signalOf } from "./known-run.js";
import { callsOf } from "./messages.js";
import type { AgentParts } from "./parts.js";
import { isLooping } from "./plan.js";
import type { Scene } from "./scene.js";
import type { Run } from "./state.js";
import { writeNotices } from "./unfinished.js";

export interface Spoken {
  reply: Reply;
  message: AIMessage;
}

/** Gets the next reply: from the provider, or from the offline model when that fails. */
export async function speak(
  parts: AgentParts,
  scene: Scene,
  brief: Brief,
  run: Run,
): Promise<Spoken> {
  const { turn, audience } = scene;
  const { maxSteps, modelTimeoutMs } = parts.settings;
  if (turn.usage.modelCalls >= maxSteps) return say(GOING_IN_CIRCLES, scene, run);
  const attempt = (request: ModelRequest): Promise<Spoken> => {
    turn.usage.modelCalls++;
    return deliver(readReply(streamModel(request), scopeOf(scene)), request.messages, scene, run);
  };

  let spoken: Spoken | undefined;
  if (parts.model && !turn.offline) {
    try {
      spoken = await consult(
        { ...brief, model: await parts.model(), signal: signalOf(run) },
        parts.settings,
        attempt,
      );
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      fallBack(parts, scene, error);
    }
  }
  spoken ??= await attempt({
    model: await parts.offline.modelFor(audience),
    messages: brief.history,
    tools: [],
    signal: signalOf(run),
    firstChunkMs: modelTimeoutMs,
    nextChunkMs: modelTimeoutMs,
  });
  return spoken.reply.flaw ? say(NO_ANSWER, scene, run) : spoken;
}

function fallBack({ log }: AgentParts, { turn, audience }: Scene, error: ProviderError): void {
  log.warn({ fault: error.fault }, adviceFor(error));
  turn.offline = "fallback";
  if (error.fault !== "filtered") return;
  // What a filter refuses is often a report of abuse, so every route is offered.
  turn.offers = audience.tools.filter((tool) => tool.offer).map((tool) => tool.name);
  turn.confidential = true;
}

function scopeOf({ audience, messages }: Scene): ReplyScope {
  return {
    toolNames: new Set(audience.tools.map((tool) => tool.name)),
    isTaken: (id) => messages.some((message) => callsOf(message).some((call) => call.id === id)),
  };
}

function say(text: string, scene: Scene, run: Run): Promise<Spoken> {
  async function* words(): AsyncGenerator<string, Reply> {
    yield text;
    const opaque = { blocks: [], fields: {}, metadata: {} };
    return { text, calls: [], flaw: undefined, cutOff: false, opaque, usage: undefined };
  }
  return deliver(words(), scene.messages.slice(-1), scene, run);
}

/** Streams a reply to the user with what code adds to it, and builds the message to keep. */
async function deliver(
  source: AsyncGenerator<string, Reply>,
  prompt: readonly BaseMessage[],
  scene: Scene,
  run: Run,
): Promise<Spoken> {
  const { turn, plan, audience, delegation } = scene;
  const id = randomUUID();
  let reply!: Reply;

  async function* completed(): MessageSource {
    reply = yield* source;
    turn.usage.inputTokens += reply.usage?.input_tokens ?? 0;
    turn.usage.outputTokens += reply.usage?.output_tokens ?? 0;
    if (isLooping(plan, reply.calls)) {
      const stop =
        (reply.text ? "\n\n" : "") + [...foundSoFar(scene), GOING_IN_CIRCLES].join("\n\n");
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
        turn.notices.push(...writeNotices(scene));
      const closing = closingWords(reply, turn, plan, audience);
      reply.text += closing;
      turn.notices = [];
      turn.offers = [];
      if (closing) yield closing;
    }
    return toMessage(reply, id, {
      request: turn.requestId,
      ...(turn.offline && { offline: true }),
      ...(delegation && { delegation: delegation.id }),
    });
  }

  const message = await (delegation ? drain(completed()) : relay(id, completed(), prompt, run));
  return { reply, message };
}
