import type { Database } from "./database.js";

/** Whether a lower-case word is an employee's id or first name. */
export async function isSomeonesName({ sql }: Database, word: string): Promise<boolean> {
  const found = await sql
    .selectFrom("employees")
    .select("id")
    .where(({ or, eb, fn }) =>
      or([eb(fn("lower", ["id"]), "=", word), eb(fn("lower", ["name"]), "like", `${word} %`)]),
    )
    .limit(1)
    .executeTakeFirst();
  return found !== undefined;
}
