import type { Thread, Threads } from "../agent/lease.js";
import type { Fields } from "../common/json.js";
import type { Database } from "./database.js";
import { isHeld, threadLeases } from "./leases.js";
import type { Tables } from "./tables.js";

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

/** What a chat client does with threads, beside running them. */
export interface ThreadDirectory {
  ownedBy(ownerId: string): Promise<Thread[]>;
  change(id: string, changes: { metadata?: Fields; ownerId?: string }): Promise<void>;
  /** Forgets the thread, its runs and its write keys. Its checkpoints are the caller's to delete, first. */
  remove(id: string): Promise<void>;
}

export function threadDirectory(database: Database): ThreadDirectory {
  return {
    async ownedBy(ownerId) {
      const rows = await database.sql
        .selectFrom("threads")
        .selectAll()
        .where("owner_id", "=", ownerId)
        .execute();
      return rows.map(toThread);
    },
    async change(id, { metadata, ownerId }) {
      await database.sql
        .updateTable("threads")
        .set({
          metadata: metadata && JSON.stringify(metadata),
          owner_id: ownerId,
          updated_at: Date.now(),
        })
        .where("id", "=", id)
        .execute();
    },
    async remove(id) {
      // The thread's own row goes last, so that what a failure leaves can be removed again.
      await database.sql.deleteFrom("ledger").where("thread_id", "=", id).execute();
      await database.sql.deleteFrom("runs").where("thread_id", "=", id).execute();
      await database.sql.deleteFrom("threads").where("id", "=", id).execute();
    },
  };
}
