import type { AIMessage } from "@langchain/core/messages";
import { ReplyStream } from "../models/callbacks.js";
import type { Marks } from "../models/messages.js";
import { type ProviderCall, streamModel } from "../models/provider-call.js";
import { cutTo, readReply, type Reply, toMessage } from "../models/reply.js";
import type { ModelRequest, TurnContext } from "./build-request.js";
import { AnswerCheck, type Objection } from "./check/answer-check.js";
import { closeReply } from "./closing.js";
import { confidentialMark } from "./confidential.js";
import type { Deps } from "./deps.js";
import { announceWaiting } from "./events.js";
import { prefixOf } from "./history.js";
import { wantsChange } from "./receipts.js";
import type { Run } from "./state.js";
import { traceChat } from "./tracing.js";

export interface ModelResponse {
  reply: Reply;
  /** The reply as the thread keeps it. */
  message: AIMessage;
  /** Why it was stopped, and is no answer. */
  objection?: Objection;
}

export interface Scope {
  deps: Deps;
  context: TurnContext;
  run: Run;
}

/** One call of one model. The user is told that it is at work until there are words to read. */
export async function attempt(
  scope: Scope,
  call: ProviderCall,
  request?: ModelRequest,
): Promise<ModelResponse> {
  const { context, run } = scope;
  const { turn, delegation } = context;
  const check = request && checkFor(scope, request);
  turn.usage.modelCalls++;
  const stream = new ReplyStream();
  // The advice quotes what was stopped, and `streamEvents` shows a prompt.
  const prompt = call.messages.filter((message) => message !== request?.advice);
  if (!delegation) await stream.open(run, prompt);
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

function checkFor(
  { deps, context }: Scope,
  { system, thread }: ModelRequest,
): AnswerCheck | undefined {
  if (!deps.checkAnswers) return undefined;
  const { catalogue: tools, user } = context;
  return new AnswerCheck({
    system,
    thread,
    tools,
    today: user.today,
    wantsChange: () => wantsChange(deps, context),
  });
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

/** Words that no model wrote, as a reply of their own. */
export async function say(scope: Scope, reply: Reply, marks?: Marks): Promise<ModelResponse> {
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
