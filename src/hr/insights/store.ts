import { sql } from "kysely";
import { giveWay } from "../../common/async.js";
import type { Database } from "../../db/database.js";
import { readSetting, writeSetting } from "../../db/settings.js";
import type { Tables } from "../../db/tables.js";

export type TurnRow = Tables["insight_turns"];
export type CallRow = Tables["insight_calls"];
export type Rating = TurnRow["rating"];

// Well under both databases' limits on a statement's parameters.
const ROWS_PER_INSERT = 1000;

export async function saveInsights(
  { sql }: Database,
  turns: readonly TurnRow[],
  calls: readonly CallRow[],
): Promise<void> {
  for (const [table, rows] of [
    ["insight_turns", turns],
    ["insight_calls", calls],
  ] as const) {
    for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
      await sql
        .insertInto(table)
        .values(rows.slice(at, at + ROWS_PER_INSERT))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  }
}

const DONE_THROUGH = "insights.unlinked_through";

/** Gives older turns random keys, so that nobody can work out whose question or rating one was. */
export async function unlinkInsightsBefore(database: Database, until: string): Promise<void> {
  const randomKey =
    database.location.kind === "sqlite"
      ? sql<string>`lower(hex(randomblob(16)))`
      : sql<string>`gen_random_uuid()::text`;
  const days = database.sql.selectFrom("insight_turns").select("day").where("day", "<", until);
  for (;;) {
    const done = (await readSetting(database, DONE_THROUGH)) ?? "";
    const next = await days.where("day", ">", done).orderBy("day").limit(1).executeTakeFirst();
    if (!next) return;
    const turns = database.sql.updateTable("insight_turns").where("day", "=", next.day);
    await turns.set({ id: randomKey }).execute();
    await writeSetting(database, DONE_THROUGH, next.day);
    await giveWay();
  }
}
