import { giveWay } from "../common/async.js";
import type { Database } from "./database.js";

const IDS_PER_QUERY = 200;

export async function findVectors(
  database: Database,
  ids: readonly string[],
): Promise<Map<string, Float32Array>> {
  const found = new Map<string, Float32Array>();
  for (let start = 0; start < ids.length; start += IDS_PER_QUERY) {
    const rows = await database.sql
      .selectFrom("embeddings")
      .selectAll()
      .where("id", "in", ids.slice(start, start + IDS_PER_QUERY))
      .execute();
    for (const { id, vector } of rows) {
      found.set(id, new Float32Array(new Uint8Array(Buffer.from(vector, "base64")).buffer));
    }
    // SQLite answers on the event loop.
    await giveWay();
  }
  return found;
}

export async function saveVectors(
  database: Database,
  vectors: ReadonlyMap<string, Float32Array>,
): Promise<void> {
  await database.sql
    .insertInto("embeddings")
    .values(
      Array.from(vectors, ([id, { buffer }]) => ({
        id,
        vector: Buffer.from(buffer).toString("base64"),
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
