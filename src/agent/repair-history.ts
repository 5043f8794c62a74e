import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { callsOf, resultMessage, resultsById, textOf } from "../models/messages.js";
import { failure } from "../pipeline/result.js";

const LOST = failure(
  "outcome_unknown",
  "No result was recorded for this call.",
  "Do not assume that it ran.",
);

/**
 * A copy that every provider accepts: each call is followed by exactly one result, and nothing is
 * empty. System messages are dropped, because a thread's owner can write to graph state.
 */
export function repairHistory(messages: readonly BaseMessage[]): BaseMessage[] {
  const results = resultsById(messages);
  const usedIds = new Set<string | undefined>([undefined, ""]);
  return messages.flatMap((message): BaseMessage[] => {
    const calls = callsOf(message).filter(({ id }) => !usedIds.has(id) && usedIds.add(id));
    const speaks =
      (message.type === "human" || message.type === "ai") && textOf(message).trim() !== "";
    if (calls.length === 0 && !speaks) return [];
    const intact = calls.length === callsOf(message).length && !hasUnreadCalls(message);
    return [
      intact ? message : new AIMessage({ content: textOf(message), tool_calls: calls }),
      ...calls.map((call) => results.get(call.id ?? "") ?? resultMessage(call, LOST)),
    ];
  });
}

function hasUnreadCalls(message: BaseMessage): boolean {
  return AIMessage.isInstance(message) && Boolean(message.invalid_tool_calls?.length);
}
