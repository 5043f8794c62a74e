import { sql } from "kysely";
import type { Fields } from "../../common/json.js";
import type { Database } from "../database.js";
import type { AnyTables } from "../tables.js";

const BATCH = 500;

/** hrdesk's own tables. On PostgreSQL the schema may hold another program's too. */
export function tableNames({ migrations }: Database): string[] {
  return Object.values(migrations).flatMap((migration) => migration.tables);
}

export async function holdsData(database: Database): Promise<boolean> {
  for (const table of tableNames(database)) {
    const { rows } = await sql`select 1 from ${sql.table(table)} limit 1`.execute(database.sql);
    if (rows.length > 0) return true;
  }
  return false;
}

/** Reads every table as of one moment, without holding up writers. */
export async function readTables(
  database: Database,
  take: (table: string, rows: Fields[]) => Promise<void>,
): Promise<void> {
  const postgres = database.location.kind === "postgres";
  const snapshot = database.sql
    .transaction()
    .setAccessMode("read only")
    .setIsolationLevel("repeatable read");
  await snapshot.execute(async (transaction) => {
    const db = transaction as unknown as AnyTables;
    for (const table of tableNames(database)) {
      for await (const rows of (postgres ? byCursor : byIterator)(db, table))
        await take(table, rows);
    }
  });
}

async function* byCursor(db: AnyTables, table: string): AsyncGenerator<Fields[]> {
  await sql`declare backup cursor for select * from ${sql.table(table)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Fields>`fetch ${sql.lit(BATCH)} from backup`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close backup`.execute(db);
}

async function* byIterator(db: AnyTables, table: string): AsyncGenerator<Fields[]> {
  const rows: Fields[] = [];
  for await (const row of db.selectFrom(table).selectAll().stream()) {
    if (rows.push(row) === BATCH) yield rows.splice(0);
  }
  if (rows.length > 0) yield rows;
}

export async function clearTables(database: Database): Promise<void> {
  for (const table of tableNames(database))
    await sql`delete from ${sql.table(table)}`.execute(database.sql);
}

export async function insertRows(database: Database, table: string, rows: Fields[]): Promise<void> {
  await (database.sql as unknown as AnyTables).insertInto(table).values(rows).execute();
}
