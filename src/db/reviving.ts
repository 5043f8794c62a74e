// Reads what LangGraph's serializer stored, to the same values, with less work and in shorter stretches.
import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { giveWay } from "../common/async.js";
import { type Fields, isRecord } from "../common/json.js";

type Serializer = BaseCheckpointSaver["serde"];
type Snapshot = { type?: string; value: unknown[] };

const UTF8 = new TextDecoder();
const LARGE_BYTES = 100_000;
const MESSAGES_PER_SLICE = 100;

/**
 * A long thread's snapshot takes a tenth of a second to revive for every 2,000 messages, so this does
 * it in slices. It knows LangGraph's stored form of a snapshot, and revives any other form whole.
 */
export function revivingInSlices(serde: Serializer): Serializer {
  const revive = (value: unknown): Promise<unknown> => reviveMarked(serde, value);
  return {
    dumpsTyped: (value) => serde.dumpsTyped(value),
    async loadsTyped(type, data) {
      if (type !== "json") return serde.loadsTyped(type, data);
      const isLarge = data.length >= LARGE_BYTES;
      if (isLarge) await giveWay();
      const stored: unknown = JSON.parse(typeof data === "string" ? data : UTF8.decode(data));
      if (!isSnapshot(stored)) return revive(stored);
      const messages = snapshotIn(stored).value.splice(0);
      const revived = await revive(stored);
      for (let at = 0; at < messages.length; at += MESSAGES_PER_SLICE) {
        if (isLarge) await giveWay();
        const slice = await revive(messages.slice(at, at + MESSAGES_PER_SLICE));
        snapshotIn(revived).value.push(...(slice as unknown[]));
      }
      return revived;
    },
  };
}

/** LangGraph awaits every field of every object, so it is given only those that its `lc` marks. */
async function reviveMarked(serde: Serializer, stored: unknown): Promise<unknown> {
  const revivals: Promise<unknown>[] = [];
  const revive = (value: unknown): Promise<unknown> =>
    serde.loadsTyped("json", JSON.stringify(value));
  function visit(holder: Fields): void {
    for (const [key, value] of Object.entries(holder)) {
      if (typeof value !== "object" || value === null) continue;
      const message = "lc" in value && plainMessage(value);
      if (message) holder[key] = message;
      else if ("lc" in value) revivals.push(revive(value).then((made) => (holder[key] = made)));
      else visit(value as Fields);
    }
  }
  const root = { stored };
  visit(root);
  await Promise.all(revivals);
  return root.stored;
}

const MESSAGES = new Map<string, new (fields: never) => BaseMessage>([
  ["langchain_core,messages,HumanMessage", HumanMessage],
  ["langchain_core,messages,AIMessage", AIMessage],
  ["langchain_core,messages,ToolMessage", ToolMessage],
]);

/** Undefined for anything else, and for a message with something marked or escaped inside it. */
function plainMessage({ lc, type, id, kwargs }: Fields): BaseMessage | undefined {
  const Message = lc === 1 && type === "constructor" && MESSAGES.get(String(id));
  if (!Message || /"(lc|__lc_escaped__)":/.test(JSON.stringify(kwargs))) return undefined;
  return new Message(kwargs as never);
}

/** The SQLite saver stores it inside its checkpoint, and the PostgreSQL saver by itself. */
function snapshotIn(value: unknown): Snapshot {
  return (
    (value as { channel_values?: { messages?: Snapshot } }).channel_values?.messages ??
    (value as Snapshot)
  );
}

function isSnapshot(stored: unknown): boolean {
  const { lc, type, value }: Fields = isRecord(stored) ? snapshotIn(stored) : {};
  return lc === 2 && type === "delta_snapshot" && Array.isArray(value);
}
