import { sql } from "kysely";
import type { RateLimiter } from "../pipeline/step.js";
import type { Database } from "./database.js";

/** Fixed windows, counted in one statement so that every process shares them. */
export function rateLimitStore(database: Database): RateLimiter {
  return {
    async take(key, { calls, perSeconds }) {
      const now = Date.now();
      const over = sql`rate_limits.resets_at <= ${now}`;
      const window = await database.sql
        .insertInto("rate_limits")
        .values({ key, used: 1, resets_at: now + perSeconds * 1000 })
        .onConflict((conflict) =>
          conflict.column("key").doUpdateSet({
            used: sql`case when ${over} then 1 else rate_limits.used + 1 end`,
            resets_at: sql`case when ${over} then excluded.resets_at else rate_limits.resets_at end`,
          }),
        )
        .returning(["used", "resets_at"])
        .executeTakeFirstOrThrow();
      return window.used > calls ? window.resets_at - now : 0;
    },
  };
}
