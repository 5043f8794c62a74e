import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { callsOf, resultMessage, resultOf, resultsById, textOf } from "../models/messages.js";
import { failure } from "../pipeline/result.js";
import { fitResult } from "../pipeline/steps/budget.js";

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

// An estimate that errs on the safe side for JSON. Real tokenizers are downloaded from other hosts.
const CHARACTERS_PER_TOKEN = 3;
const MESSAGE_OVERHEAD = 20;
const SUMMARY_SHARE = 0.15;
const SMALLEST_RESULT = 400;

/**
 * Fits a repaired history into `tokens`. Whole turns are dropped, in blocks so that the prompt's
 * prefix rarely changes, and summarised. The question always stays.
 */
export function trimHistory(history: readonly BaseMessage[], tokens: number): BaseMessage[] {
  const budget = tokens * CHARACTERS_PER_TOKEN;
  const room = budget * (1 - SUMMARY_SHARE);
  const turns = splitBefore(history, "human");
  const sizes = turns.map(sizeOf);
  let first = 0;
  let kept = 0;
  for (const [last, size] of sizes.entries()) {
    kept += size;
    if (kept <= room) continue;
    while (first < last && kept > room / 2) kept -= sizes[first++] ?? 0;
  }
  const recent = turns.slice(first).flat();
  return [
    ...summarise(turns.slice(0, first), budget - room),
    ...(kept > room ? shrinkTurn(recent, room) : recent),
  ];
}

export function sizeOf(messages: readonly BaseMessage[]): number {
  return messages.reduce((sum, message) => {
    const calls = callsOf(message);
    return (
      sum +
      MESSAGE_OVERHEAD +
      textOf(message).length +
      (calls.length > 0 ? JSON.stringify(calls).length : 0)
    );
  }, 0);
}

export function tokensIn(messages: readonly BaseMessage[]): number {
  return Math.ceil(sizeOf(messages) / CHARACTERS_PER_TOKEN);
}

function splitBefore(messages: readonly BaseMessage[], type: string): BaseMessage[][] {
  const groups: BaseMessage[][] = [];
  for (const message of messages) {
    if (message.type === type || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(message);
  }
  return groups;
}

/** One turn that is too long by itself: shortens its results, then drops its oldest steps. */
function shrinkTurn(turn: readonly BaseMessage[], room: number): BaseMessage[] {
  const results = turn.filter((message) => ToolMessage.isInstance(message));
  const spare = room - (sizeOf(turn) - sizeOf(results));
  const each = Math.max(SMALLEST_RESULT, Math.floor(spare / results.length) - MESSAGE_OVERHEAD);
  const shortened = turn.map((message) =>
    ToolMessage.isInstance(message)
      ? resultMessage(
          { id: message.tool_call_id, name: message.name ?? "" },
          fitResult(resultOf(message), each),
        )
      : message,
  );
  const [question = [], ...steps] = splitBefore(shortened, "ai");
  // The newest step stays, or the model would only repeat it.
  while (steps.length > 1 && sizeOf(question) + sizeOf(steps.flat()) > room) steps.shift();
  return [...question, ...steps.flat()];
}

/** Quotes the dropped turns, newest first until the room is used. A model's summary would cost a round trip. */
function summarise(turns: readonly BaseMessage[][], room: number): BaseMessage[] {
  const heading =
    "[Summary of our earlier conversation. Look up any figure again before you use it.]";
  const clip = (message: BaseMessage | undefined): string =>
    (message?.text ?? "").slice(0, 160).replace(/\s+/g, " ");
  const lines: string[] = [];
  let left = room - heading.length - MESSAGE_OVERHEAD;
  for (const turn of turns.toReversed()) {
    const line = `- I said: ${clip(turn[0])} You said: ${clip(turn.findLast(({ type }) => type === "ai"))}`;
    left -= line.length + 1;
    if (left < 0) break;
    lines.unshift(line);
  }
  return lines.length > 0 ? [new HumanMessage([heading, ...lines].join("\n"))] : [];
}
