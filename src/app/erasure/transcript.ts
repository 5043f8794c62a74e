import { type Fields, isRecord } from "../../common/json.js";
import type { Piece } from "./stored-threads.js";

/** A message as the checkpointer stores it. */
export interface StoredMessage {
  /** The same for each copy of it. */
  key: string;
  type: "human" | "ai" | "tool";
  text: string;
  calls: { id: string; name: string; args: Fields }[];
  marks: Fields;
  fields: Fields;
}

/** Reads LangChain's serialised form, and the plain `{ role, content }` that a script may have sent. */
export function asMessage(value: unknown): StoredMessage | undefined {
  if (!isRecord(value)) return undefined;
  const serialised = value.lc === 1 && Array.isArray(value.id) && isRecord(value.kwargs);
  const fields = serialised ? (value.kwargs as Fields) : value;
  const kind = String(serialised ? (value.id as string[]).at(-1) : (value.role ?? value.type));
  if (!("content" in fields) || !/^(human|user|ai|assistant|tool|system)(Message|$)/i.test(kind))
    return undefined;
  const blocks: unknown[] = Array.isArray(fields.content) ? fields.content : [fields.content];
  const text = blocks.map((block) => (isRecord(block) ? (block.text ?? "") : block)).join("");
  return {
    key: String(fields.id ?? text),
    type: /^tool/i.test(kind) ? "tool" : /^a/i.test(kind) ? "ai" : "human",
    text,
    calls: (fields.tool_calls ?? []) as StoredMessage["calls"],
    marks: (fields.response_metadata ?? {}) as Fields,
    fields,
  };
}

/** Every message that the thread ever held, in turns that each begin with what the user said. */
export function turnsIn(pieces: readonly Piece[]): StoredMessage[][] {
  const snapshots: unknown[][] = [];
  const deltas: unknown[] = [];
  for (const { channel, json, from } of pieces) {
    if (channel !== "messages" && from.column !== "checkpoint") continue;
    const stored = JSON.parse(json) as { channel_values?: Fields };
    const value = channel ? stored : stored.channel_values?.messages;
    if (isRecord(value) && Array.isArray(value.value)) snapshots.push(value.value);
    else deltas.push(value);
  }
  // The longest snapshot gives the order up to its end, and the deltas give the rest.
  snapshots.sort((a, b) => b.length - a.length);
  const seen = new Set<string>();
  const turns: StoredMessage[][] = [];
  for (const message of [...snapshots, ...deltas].flat().map(asMessage)) {
    // A result can be replaced under its id, and each version must be read.
    if (!message || seen.has(message.key + message.text)) continue;
    seen.add(message.key + message.text);
    if (message.type === "human" || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(message);
  }
  return turns;
}
