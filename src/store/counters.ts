import type { Database } from "./database.js";

/** The next id of a series, such as HR-0001. A rolled-back transaction leaves no gap. */
export async function nextId(database: Database, prefix: string): Promise<string> {
  const { value } = await database.sql
    .insertInto("counters")
    .values({ name: prefix, value: 1 })
    .onConflict((conflict) =>
      conflict.column("name").doUpdateSet((eb) => ({ value: eb("counters.value", "+", 1) })),
    )
    .returning("value")
    .executeTakeFirstOrThrow();
  return `${prefix}-${String(value).padStart(4, "0")}`;
}
