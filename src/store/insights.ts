import type { Database } from "./database.js";
import type { Tables } from "./schema/index.js";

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

export async function dropInsightsBefore({ sql }: Database, day: string): Promise<void> {
  await sql.deleteFrom("insight_turns").where("day", "<", day).execute();
  await sql.deleteFrom("insight_calls").where("day", "<", day).execute();
}

/** A turn that was never counted has no row, so its rating is not kept either. */
export async function saveRating({ sql }: Database, id: string, rating: Rating): Promise<void> {
  await sql.updateTable("insight_turns").set({ rating }).where("id", "=", id).execute();
}
