import type { Fields } from "../runtime/result.js";
import type { Thread, Threads } from "../runtime/threads.js";
import type { Database } from "./database.js";
import { isHeld, threadLeases } from "./leases.js";
import type { Tables } from "./schema/index.js";

export function toThread(row: Tables["threads"]): Thread {
  return {
    id: row.id,
    ownerId: row.owner_id,
    metadata: JSON.parse(row.metadata) as Fields,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    busy: isHeld(row),
  };
}

export function threadStore(database: Database): Threads {
  async function find(id: string): Promise<Thread | undefined> {
    const row = await database.sql
      .selectFrom("threads")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirst();
    return row && toThread(row);
  }

  async function ensure(id: string, ownerId: string, metadata: Fields = {}): Promise<Thread> {
    const found = await find(id);
    if (found) return found;
    const now = Date.now();
    const created = await database.sql
      .insertInto("threads")
      .values({
        id,
        owner_id: ownerId,
        metadata: JSON.stringify(metadata),
        created_at: now,
        updated_at: now,
        lease_holder: null,
        lease_until: 0,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .executeTakeFirst();
    return created ? toThread(created) : ensure(id, ownerId, metadata);
  }

  return { find, ensure, ...threadLeases(database) };
}
