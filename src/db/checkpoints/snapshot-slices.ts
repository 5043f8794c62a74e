import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { giveWay } from "../../common/async.js";

type Serializer = BaseCheckpointSaver["serde"];
type Snapshot = { type?: string; value: unknown[] };

const LARGE_BYTES = 100_000;
const MESSAGES_PER_SLICE = 100;

/** A long thread's snapshot takes a tenth of a second to revive for every 2,000 messages, so this does it in slices. */
export function revivingInSlices(serde: Serializer): Serializer {
  const revive = (value: unknown): Promise<unknown> =>
    serde.loadsTyped("json", JSON.stringify(value));
  return {
    dumpsTyped: (value) => serde.dumpsTyped(value),
    async loadsTyped(type, data) {
      if (type !== "json" || data.length < LARGE_BYTES) return serde.loadsTyped(type, data);
      await giveWay();
      const stored: unknown = JSON.parse(
        typeof data === "string" ? data : new TextDecoder().decode(data),
      );
      if (snapshotIn(stored).type !== "delta_snapshot") return revive(stored);
      const messages = snapshotIn(stored).value.splice(0);
      const revived = await revive(stored);
      for (let at = 0; at < messages.length; at += MESSAGES_PER_SLICE) {
        await giveWay();
        const slice = await revive(messages.slice(at, at + MESSAGES_PER_SLICE));
        snapshotIn(revived).value.push(...(slice as unknown[]));
      }
      return revived;
    },
  };
}

/** The SQLite saver stores it inside its checkpoint, and the PostgreSQL saver by itself. */
function snapshotIn(value: unknown): Snapshot {
  return (
    (value as { channel_values?: { messages?: Snapshot } }).channel_values?.messages ??
    (value as Snapshot)
  );
}
