import { sql } from "kysely";
import type { RateLimiter } from "../pipeline/step.js";
import type { Database } from "./database.js";
import { prepared } from "./prepared.js";

/**
 * The next id of a series, such as REQ-0001. It never waits for another transaction: it passes over
 * the numbers that open ones hold, and notes its own in a row that none of them is writing. One
 * that rolls back or is overtaken may leave a gap. Unlike a sequence, the rows are in every backup.
 */
export function nextId(database: Database, series: string): Promise<string> {
  return database.transaction(async () => {
    let value = 0;
    // A number is also free once its holder has committed, so look again after taking it.
    for (let last; value <= (last = await lastNumber(database, series));) {
      value = await holdFirstFree(database, `number:${series}`, last + 1);
    }
    const row = await holdFirstFree(database, `counter:${series}`, 0);
    await database.sql
      .insertInto("counters")
      .values({ name: row === 0 ? series : `${series}/${row}`, value })
      // One that took a later number may have used this row meanwhile.
      .onConflict((conflict) =>
        conflict.column("name").doUpdateSet({ value }).where("counters.value", "<", value),
      )
      .execute();
    return `${series}-${String(value).padStart(4, "0")}`;
  });
}

/** The highest number that a series has given out, or 0. */
export async function lastNumber(database: Database, series: string): Promise<number> {
  const { last } = await database.sql
    .selectFrom("counters")
    .select((eb) => eb.fn.max<number | null>("value").as("last"))
    .where((eb) => eb("name", "=", series).or("name", "like", `${series}/%`))
    .executeTakeFirstOrThrow();
  return last ?? 0;
}

/** Locks the first number from `from` that no other transaction holds, until this one ends. */
async function holdFirstFree(database: Database, kind: string, from: number): Promise<number> {
  // A SQLite transaction is the only one.
  if (database.location.kind === "sqlite") return from;
  for (let number = from; ; number++) {
    const { rows } = await sql<{ held: boolean }>`
      select pg_try_advisory_xact_lock(hashtextextended(${`${kind}:${number}`}, 0)) as held
    `.execute(database.sql);
    if (rows[0]?.held) return number;
  }
}

const countCall = prepared((database, call: { key: string; now: number; resets_at: number }) => {
  const over = sql`rate_limits.resets_at <= ${call.now}`;
  return database.sql
    .insertInto("rate_limits")
    .values({ key: call.key, used: 1, resets_at: call.resets_at })
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet({
        used: sql`case when ${over} then 1 else rate_limits.used + 1 end`,
        resets_at: sql`case when ${over} then excluded.resets_at else rate_limits.resets_at end`,
      }),
    )
    .returning(["used", "resets_at"]);
});

/** Fixed windows, counted in one statement so that every process shares them. */
export function rateLimitStore(database: Database): RateLimiter {
  return {
    async take(key, { calls, perSeconds }) {
      const now = Date.now();
      const { rows } = await countCall(database, { key, now, resets_at: now + perSeconds * 1000 });
      const { used, resets_at } = rows[0]!;
      return used > calls ? resets_at - now : 0;
    },
  };
}
