import type { Database } from "./database.js";

export async function readSetting({ sql }: Database, name: string): Promise<string | undefined> {
  const row = await sql
    .selectFrom("settings")
    .select("value")
    .where("name", "=", name)
    .executeTakeFirst();
  return row?.value;
}

export async function writeSetting({ sql }: Database, name: string, value: string): Promise<void> {
  await sql
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
