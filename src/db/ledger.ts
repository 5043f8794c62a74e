import type { ExpressionOrFactory, SqlBool } from "kysely";
import { queues } from "../common/async.js";
import type { ToolSuccess } from "../pipeline/result.js";
import type { Ledger, LedgerEntry } from "../pipeline/step.js";
import type { Database } from "./database.js";
import type { Tables } from "./tables.js";

const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000;

type Condition = ExpressionOrFactory<Tables, "ledger", SqlBool>;

export function ledgerStore(database: Database): Ledger {
  // One person's writes take turns, so that those stuck on a lock hold one connection at most.
  const inTurn = queues();

  function underLock<T>(key: string, work: () => Promise<T>): Promise<T> {
    return database.transaction(async () => {
      await database.lock(`ledger:${key}`);
      return work();
    });
  }

  async function first(condition: Condition): Promise<LedgerEntry | undefined> {
    const row = await database.sql
      .selectFrom("ledger")
      .select(["result", "deadline"])
      .where(condition)
      .executeTakeFirst();
    if (!row) return undefined;
    const result = row.result === null ? undefined : (JSON.parse(row.result) as ToolSuccess);
    return { result, deadline: row.deadline };
  }

  return {
    exclusively: (key, userId, work) =>
      inTurn(userId, async () => {
        await database.sql
          .deleteFrom("ledger")
          .where("thread_id", "is", null)
          .where("expires_at", "<=", Date.now())
          .execute();
        return underLock(key, work);
      }),
    // SQLite has no link on which a commit could be held up, and its one lock may be an import's.
    settled: (key, userId, look) =>
      inTurn(userId, database.location.kind === "sqlite" ? look : () => underLock(key, look)),
    find: (key) =>
      first((eb) =>
        eb("key", "=", key).and(eb("expires_at", ">", Date.now()).or("thread_id", "is not", null)),
      ),
    findConfirmed: (user_id, { threadId, callId }) =>
      first((eb) => eb.and({ thread_id: threadId, call_id: callId, user_id })),
    async save(key, userId, { result, deadline }, confirmation) {
      const entry = {
        user_id: userId,
        result: result ? JSON.stringify(result) : null,
        deadline,
        expires_at: Date.now() + KEY_LIFETIME_MS,
        thread_id: confirmation?.threadId ?? null,
        call_id: confirmation?.callId ?? null,
      };
      await database.sql
        .insertInto("ledger")
        .values({ key, ...entry })
        .onConflict((conflict) => conflict.column("key").doUpdateSet(entry))
        .execute();
    },
    async release(key) {
      await database.sql.deleteFrom("ledger").where("key", "=", key).execute();
    },
  };
}
