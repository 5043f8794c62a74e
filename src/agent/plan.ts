import { randomUUID } from "node:crypto";
import { AIMessage, type BaseMessage, type ToolMessage } from "@langchain/core/messages";
import { canonicalJson } from "../common/json.js";
import { callsOf, type Marks, resultMessage, resultOf, resultsById } from "../models/messages.js";
import type { ReplyCall } from "../models/reply.js";
import { failure, type ToolFailure, type ToolResult } from "../pipeline/result.js";
import {
  type Caller,
  rendered,
  type Tool,
  type ToolContext,
  toolContext,
} from "../pipeline/tool.js";
import type { Delegate } from "../search/strategies.js";
import { confidentialMark } from "./confidential.js";
import type { Deps } from "./deps.js";
import {
  confirmationOf,
  type PlannedCall,
  type PlannedWrite,
  type Run,
  type State,
} from "./state.js";

const MAX_CALLS_PER_REPLY = 32;
const MAX_REPEATS = 3;

export function openCalls(
  plan: readonly PlannedCall[],
  messages: readonly BaseMessage[],
): PlannedCall[] {
  if (plan.length === 0) return [];
  const results = resultsById(messages);
  return plan.filter((call) => !results.has(call.id));
}

/** The open calls that run next: neighbouring reads together, a write alone. */
export function nextWave(open: readonly PlannedCall[], sequential: boolean): PlannedCall[] {
  const end = open.findIndex((call) => call.kind === "write" || call.kind === "delegate");
  if (sequential || end === 0) return open.slice(0, 1);
  return open.slice(0, end < 0 ? undefined : end);
}

export function messageOf(
  call: PlannedCall,
  messages: readonly BaseMessage[],
): BaseMessage | undefined {
  return messages.findLast((message) => callsOf(message).some(({ id }) => id === call.id));
}

/** The message for calls that no model wrote. */
export function callingMessage(
  calls: readonly PlannedCall[],
  tools: readonly Tool[],
  marks: Marks = { prefetched: true },
): AIMessage {
  const guesses = calls.flatMap(({ id, guess }) => (guess ? id : []));
  return new AIMessage({
    id: randomUUID(),
    content: "",
    tool_calls: calls.map(({ id, name, args }) => ({ type: "tool_call", id, name, args })),
    response_metadata: {
      ...marks,
      ...(guesses.length > 0 && { guesses }),
      ...confidentialMark(calls, tools),
    },
  });
}

export function isLooping(plan: readonly PlannedCall[], calls: readonly ReplyCall[]): boolean {
  const identity = ({ name, args }: ReplyCall): string => canonicalJson([name, args]);
  const earlier = plan.map(identity);
  return calls
    .map(identity)
    .some((call) => earlier.filter((other) => other === call).length >= MAX_REPEATS);
}

/** Sorts a reply's calls. A write is validated and previewed here, before anyone is asked about it. */
export async function planCalls(
  { catalogue, pipeline }: Deps,
  calls: readonly ReplyCall[],
  delegates: readonly Delegate[],
  context: ToolContext,
): Promise<PlannedCall[]> {
  const planned = calls.map(async ({ id, name, args, defect }, position): Promise<PlannedCall> => {
    const call = { id, name, args };
    const refusal = refusalOf(defect, position);
    if (!refusal && delegates.some((delegate) => delegate.name === name))
      return { ...call, kind: "delegate" };
    const tool = await catalogue.resolve(name, context.user);
    if (refusal)
      return {
        ...call,
        kind: "settled",
        result: await pipeline.refuse(refusal, tool, args, context),
      };
    if (tool.effect === "read") return { ...call, kind: "read" };
    const prepared = await pipeline.prepare(tool, args, context);
    return "result" in prepared
      ? { ...call, kind: "settled", result: prepared.result }
      : { ...call, ...prepared, kind: "write", approved: false };
  });
  return Promise.all(planned);
}

function refusalOf(defect: string | undefined, position: number): ToolFailure | undefined {
  if (defect)
    return failure(
      "invalid_arguments",
      defect,
      "Nothing ran. Send the call again, complete and shorter.",
    );
  if (position < MAX_CALLS_PER_REPLY) return undefined;
  return failure(
    "rejected",
    `One reply may hold ${MAX_CALLS_PER_REPLY} calls.`,
    "Use the results that you have.",
  );
}

export const DECLINED = failure(
  "declined",
  "You declined this, so nothing was done.",
  "Do not call it again unless the user asks.",
);

const OVERTAKEN = failure(
  "declined",
  "The user sent a new message instead, so this was dropped.",
  "Answer the new message.",
);

/**
 * Closes a turn that a new message, a stop or a crash cut short. Its writes are looked up in the
 * ledger, because one may be done although the thread never heard of it.
 */
export async function closeUnfinished(
  { catalogue, pipeline }: Deps,
  { plan, messages, turn }: State,
  user: Caller,
  run: Run,
): Promise<{ results: ToolMessage[]; notices: string[] }> {
  const results: ToolMessage[] = [];
  const notices = [...(turn?.notices ?? [])];
  if (plan.length === 0) return { results, notices };
  const answered = resultsById(messages);
  const context = toolContext({ user, requestId: turn?.requestId });
  for (const call of plan) {
    const stored = answered.get(call.id);
    if (call.kind !== "write") {
      if (!stored)
        results.push(resultMessage(call, call.kind === "settled" ? call.result : OVERTAKEN));
      continue;
    }
    const tool = await catalogue.resolve(call.name, user);
    const known = stored && resultOf(stored);
    const request = [tool, call.args, context, confirmationOf(run, call)] as const;
    const result =
      known && (known.ok || known.code !== "outcome_unknown")
        ? known
        : await pipeline.withdraw(known ?? OVERTAKEN, ...request);
    if (!known || result.ok !== known.ok) results.push(resultMessage(call, result));
    const notice = noticeOf(call, tool, result);
    if (notice) notices.push(notice);
  }
  return { results, notices };
}

function noticeOf(
  call: PlannedWrite,
  tool: Tool | undefined,
  result: ToolResult,
): string | undefined {
  if (result.ok) {
    const { ok: _ok, duplicate: _duplicate, ...fields } = result;
    return `Your earlier request went through. ${rendered(tool, fields, call.args) ?? JSON.stringify(fields)}`;
  }
  // An outside write that threw may have been done first.
  const threw = result.code === "internal" && !tool?.transactional;
  if (result.code !== "outcome_unknown" && !threw)
    return call.approved
      ? `Your earlier request was not carried out: ${call.description}`
      : undefined;
  return `It is not known whether your earlier request went through, so please check before you repeat it: ${call.description}`;
}
