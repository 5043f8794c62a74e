import { sql } from "kysely";
import { HelpdeskError } from "../common/errors.js";
import type { Database } from "./database.js";

/**
 * Brings the tables up to date in one transaction. Kysely's own migrator takes no lock and no
 * transaction on SQLite, where the CLI, a server and an MCP child may all start at once.
 */
export async function migrate(database: Database): Promise<void> {
  const due = await pendingMigrations(database).catch((error: unknown) => {
    // On the first run the table is missing, which is no failure of the storage.
    if (error instanceof HelpdeskError) throw error;
  });
  if (due?.length !== 0)
    await database.transaction(() => applyPending(database), { patient: true });
  if (database.location.kind === "sqlite") await moveBesideConversations(database);
}

async function applyPending(database: Database): Promise<void> {
  const { migrations } = database;
  await database.lock("migrations");
  await createSchema(database);
  const db = database.sql.withTables<MigrationTable>();
  await db.schema
    .createTable("migrations")
    .ifNotExists()
    .addColumn("name", "text", (column) => column.primaryKey())
    .execute();
  for (const name of await pendingMigrations(database)) {
    await migrations[name]?.up(db);
    await migrations[name]?.backfill?.(database);
    await db.insertInto("migrations").values({ name }).execute();
  }
}

async function createSchema({ location, sql: db }: Database): Promise<void> {
  if (location.kind !== "postgres" || !location.schema) return;
  // `if not exists` would need the grant even for a schema that an administrator has made.
  const { rows } = await sql`select 1 from pg_namespace where nspname = ${location.schema}`.execute(
    db,
  );
  if (rows.length === 0) await db.schema.createSchema(location.schema).execute();
}

/**
 * Every question writes to these tables, so on SQLite they are kept in the conversations' file,
 * which an import does not lock. Two files do not commit as one, hence the copy before the drop.
 */
async function moveBesideConversations(database: Database): Promise<void> {
  const misplaced = async (): Promise<{ type: string; name: string; sql: string }[]> => {
    const found = await sql<{ type: string; name: string; sql: string }>`
      select type, name, sql from main.sqlite_schema
      where tbl_name in ('threads', 'runs', 'rate_limits') and sql is not null
      order by type desc`.execute(database.sql);
    return found.rows;
  };
  const run = (statement: string): Promise<unknown> => sql.raw(statement).execute(database.sql);
  if ((await misplaced()).length === 0) return;
  await database.transaction(async () => {
    for (const { type, name, sql: definition } of await misplaced()) {
      await run(definition.replace(name, `if not exists conversations.${name}`));
      if (type === "table")
        await run(`insert or replace into conversations.${name} select * from main.${name}`);
    }
  });
  await database.transaction(async () => {
    for (const { type, name } of await misplaced())
      await run(`drop ${type} if exists main.${name}`);
  });
}

type MigrationTable = { migrations: { name: string } };

async function pendingMigrations(database: Database): Promise<string[]> {
  const { migrations } = database;
  const rows = await database.sql
    .withTables<MigrationTable>()
    .selectFrom("migrations")
    .select("name")
    .execute();
  const applied = rows.map((row) => row.name);
  if (applied.some((name) => !(name in migrations))) {
    throw new HelpdeskError(
      "configuration",
      "A newer hrdesk wrote this database. Upgrade hrdesk to open it.",
    );
  }
  return Object.keys(migrations).filter((name) => !applied.includes(name));
}
