import { isDeepStrictEqual } from "node:util";
import { type Fields, isRecord, mapValues, parseJson } from "../../common/json.js";
import type { Piece } from "../../db/stored-threads.js";
import { failure } from "../../pipeline/result.js";
import { ABOUT_ERASED, type Scrubber } from "./scrubber.js";

/** A message as the checkpointer stores it. */
export interface StoredMessage {
  /** The same for each copy of it. */
  key: string;
  type: "human" | "ai" | "tool";
  text: string;
  /** `planned` are the arguments as a preview resolved them: an id, say, where a name was given. */
  calls: { id: string; name: string; args: Fields; planned?: Fields | undefined }[];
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
  for (const { json, from, key } of pieces) {
    if (key.channel !== "messages" && from.column !== "checkpoint") continue;
    const stored = JSON.parse(json) as { channel_values?: Fields };
    const value = key.channel ? stored : stored.channel_values?.messages;
    if (isRecord(value) && Array.isArray(value.value)) snapshots.push(value.value);
    else deltas.push(value);
  }
  // The longest snapshot gives the order up to its end, and the deltas give the rest.
  snapshots.sort((a, b) => b.length - a.length);
  const planned = plannedArgsIn(pieces);
  const seen = new Set<string>();
  const turns: StoredMessage[][] = [];
  for (const message of [...snapshots, ...deltas].flat().map(asMessage)) {
    // A result can be replaced under its id, and each version must be read.
    if (!message || seen.has(message.key + message.text)) continue;
    seen.add(message.key + message.text);
    if (message.type === "human" || turns.length === 0) turns.push([]);
    const calls = message.calls.map((call) => ({ ...call, planned: planned.get(call.id) }));
    turns.at(-1)?.push({ ...message, calls });
  }
  return turns;
}

/** By the id of their call. */
function plannedArgsIn(pieces: readonly Piece[]): Map<unknown, Fields> {
  const calls = pieces.flatMap(({ json, from, key }): unknown => {
    if (key.channel !== "plan" && from.column !== "checkpoint") return [];
    const stored = JSON.parse(json) as { channel_values?: Fields };
    return key.channel ? stored : stored.channel_values?.plan;
  });
  return new Map(
    calls.flatMap((call) => (isRecord(call) && isRecord(call.args) ? [[call.id, call.args]] : [])),
  );
}

const ERASED_RESULT = failure("not_found", ABOUT_ERASED, "Do not call it again.");
const THEIRS = Symbol("theirs");

/** One turn, with the person's records taken out of its results. */
export interface ReadTurn {
  messages: StoredMessage[];
  results: Map<StoredMessage, unknown>;
  /** A call was aimed at their record, so what the user said is about them too. */
  aimed: boolean;
  showedRecord: boolean;
  namedThem: boolean;
  /** The free text of the records that were taken out. */
  removed: string[];
}

export const asText = (result: unknown): string =>
  typeof result === "string" ? result : JSON.stringify(result);

export function readTurn(messages: StoredMessage[], scrubber: Scrubber): ReadTurn {
  const removed: string[] = [];
  const aimedCalls = messages
    .flatMap(({ calls }) => calls)
    .filter(({ args, planned = {} }) => scrubber.isTheirs(args) || scrubber.isTheirs(planned));
  let showedRecord = aimedCalls.length > 0;

  /** A record leaves the list that it is in. Outside any list, the whole result is theirs. */
  function withoutRecords(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withoutRecords).filter((item) => item !== THEIRS);
    if (!isRecord(value)) return value;
    if (scrubber.isTheirs(value)) {
      showedRecord = true;
      removed.push(...freeTextIn(value, scrubber));
      return THEIRS;
    }
    const kept = mapValues(value, withoutRecords);
    if (typeof kept.total === "number") kept.total -= listedIn(value) - listedIn(kept);
    return Object.values(kept).includes(THEIRS) ? THEIRS : kept;
  }

  const results = new Map<StoredMessage, unknown>();
  let namedThem = false;
  for (const message of messages.filter(({ type }) => type === "tool")) {
    const given = parseJson(message.text) ?? message.text;
    const kept = withoutRecords(given);
    const { tool_call_id: callId } = message.fields;
    // A sub-agent's report is a model's wording of the results before it.
    const isReport = showedRecord && isRecord(given) && "report" in given;
    const isTheirs = kept === THEIRS || isReport || aimedCalls.some(({ id }) => id === callId);
    const result = isTheirs ? ERASED_RESULT : scrubber.value(kept);
    const changed = !isDeepStrictEqual(result, given);
    results.set(message, result);
    namedThem ||= changed;
    showedRecord ||= changed && asText(result).includes(ABOUT_ERASED);
  }
  return {
    messages,
    results,
    aimed: aimedCalls.length > 0,
    showedRecord,
    namedThem: namedThem || showedRecord,
    removed,
  };
}

const listedIn = (fields: Fields): number =>
  Object.values(fields).filter(Array.isArray).flat().length;

function freeTextIn(value: unknown, scrubber: Scrubber, field = ""): string[] {
  if (typeof value === "string") return scrubber.isFreeText(field) ? [value] : [];
  return Object.entries(value ?? {}).flatMap(([key, item]) => freeTextIn(item, scrubber, key));
}
