import type { Message } from "@langchain/langgraph-sdk";
import { type Fields, isRecord, parseJson } from "../../common/json.js";
import type { Marks } from "../../models/messages.js";
import type { ToolResult } from "../../pipeline/result.js";

export interface Call {
  id: string;
  name: string;
  args: Fields;
  result: ToolResult | undefined;
  /** Who made it: the language model, the offline one, or code that foresaw it or only guessed. */
  by: "model" | "offline" | "prefetch" | "guess";
  /** How many of the turn's remarks came before it. */
  remarks: number;
}

/** One message of the user's, and all that came of it. */
export interface Turn {
  id: string;
  question: string;
  calls: Call[];
  /** What was said on the way, such as before a confirmation. */
  remarks: string[];
  answer: string;
  offline: boolean;
  /** The ids of the calls from which the answer's figures come. */
  drawnOn: string[];
  requestId?: string | undefined;
}

const NO_ANSWER = { answer: "", offline: false, drawnOn: [], requestId: undefined };

export function toTurns(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  const results = new Map(
    messages.flatMap((message) =>
      message.type === "tool" ? [[message.tool_call_id, resultOf(message)] as const] : [],
    ),
  );
  for (const message of messages) {
    const text = textOf(message);
    if (message.type === "human") {
      const id = message.id ?? String(turns.length);
      turns.push({ id, question: text, calls: [], remarks: [], ...NO_ANSWER });
    }
    const turn = turns.at(-1);
    if (!turn || message.type !== "ai") continue;
    const calls = message.tool_calls ?? [];
    const marks: Marks = message.response_metadata ?? {};
    const { delegation, offline = false, drawnOn = [], request: requestId } = marks;
    if (!delegation) {
      // Any later reply replaces one that broke off, even if it has no words yet.
      const answered = text && calls.length === 0;
      Object.assign(turn, answered ? { answer: text, offline, drawnOn, requestId } : NO_ANSWER);
      if (text && !answered) turn.remarks.push(text);
    }
    // A write that the user edited is marked as prefetched too, but never opens a turn.
    const prefetched = turn.calls.length === 0 ? marks.prefetched : undefined;
    for (const { id = "", name, args } of calls) {
      const made = { by: makerOf(id, { ...marks, prefetched }), remarks: turn.remarks.length };
      turn.calls.push({ id, name, args, result: results.get(id), ...made });
    }
  }
  return turns;
}

function makerOf(id: string, { guesses, prefetched, offline }: Marks): Call["by"] {
  if (prefetched) return guesses?.includes(id) ? "guess" : "prefetch";
  return offline ? "offline" : "model";
}

/**
 * The calls whose results belong with the answer. A guess must have been drawn on. So must a
 * prefetched read that the model passed over for calls of its own, once the answer is `whole`.
 */
export function relevantCalls({ calls, drawnOn }: Turn, whole: boolean): Call[] {
  const passedOver = whole && calls.some(({ by }) => by === "model");
  return calls.filter(
    ({ id, by }) => drawnOn.includes(id) || !(by === "guess" || (by === "prefetch" && passedOver)),
  );
}

/** Whether its result is shown before the answer. The offline model answers at once. */
export function isEarly({ by }: Call): boolean {
  return by === "model" || by === "prefetch";
}

/** Whether it ended on a call that never ran, as when a message is sent while a confirmation waits. */
export function isLeftOpen({ calls, answer }: Turn): boolean {
  return !answer && calls.some(({ result }) => !result || result.code === "declined");
}

function textOf({ content }: Message): string {
  if (typeof content === "string") return content;
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
}

function resultOf(message: Message): ToolResult | undefined {
  const value = parseJson(textOf(message));
  return isRecord(value) && "ok" in value ? (value as ToolResult) : undefined;
}

const LISTING = /^(- |\|)/;
/** Ends an answer that gives one fact out of a record. */
const TO_THE_WHOLE = /^Say "more" for (the whole|all) /;

/**
 * Takes the closing label off an offline answer. When cards show its results, its lists and tables
 * go too, with the lines that lead into them, because they would say the same twice.
 * A `brief` answer has its cards folded away, and they take the place of its pointer to the whole.
 */
export function splitOffline(
  answer: string,
  pictured: boolean,
): { text: string; label: string | undefined; brief: boolean } {
  const blocks = answer.split("\n\n");
  const label = /^_(.+)_$/.exec(blocks.at(-1) ?? "")?.[1];
  if (label) blocks.pop();
  const repeats = (block: string, at: number): boolean =>
    TO_THE_WHOLE.test(block) ||
    LISTING.test(block) ||
    (block.endsWith(":") && LISTING.test(blocks[at + 1] ?? ""));
  return {
    text: blocks.filter((block, at) => !(pictured && repeats(block, at))).join("\n\n"),
    label,
    brief:
      blocks.some((block) => TO_THE_WHOLE.test(block)) &&
      !blocks.some((block) => LISTING.test(block)),
  };
}
