import type { BaseMessage } from "@langchain/core/messages";
import { canonicalJson } from "../common/json.js";
import { resultsById } from "../models/messages.js";
import type { ReplyCall } from "../models/reply.js";
import { failure, type ToolFailure } from "../pipeline/result.js";
import type { ToolContext } from "../pipeline/tool.js";
import type { Delegate } from "../search/selector.js";
import type { Deps } from "./deps.js";
import type { PlannedCall } from "./state.js";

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
