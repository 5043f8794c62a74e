import type { Ledger } from "../runtime/ports.js";
import type { ToolSuccess } from "../runtime/result.js";
import type { Database } from "./database.js";

const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000;

export function ledgerStore(database: Database): Ledger {
  return {
    async exclusively(key, work) {
      await database.sql.deleteFrom("ledger").where("expires_at", "<=", Date.now()).execute();
      return database.transaction(async () => {
        await database.lock(`ledger:${key}`);
        return work();
      });
    },
    async find(key) {
      const row = await database.sql
        .selectFrom("ledger")
        .select(["result", "deadline"])
        .where("key", "=", key)
        .where("expires_at", ">", Date.now())
        .executeTakeFirst();
      if (!row) return undefined;
      const result = row.result === null ? undefined : (JSON.parse(row.result) as ToolSuccess);
      return { result, deadline: row.deadline };
    },
    async save(key, userId, { result, deadline }) {
      const entry = {
        user_id: userId,
        result: result ? JSON.stringify(result) : null,
        deadline,
        expires_at: Date.now() + KEY_LIFETIME_MS,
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
