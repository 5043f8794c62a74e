import { sql } from "kysely";
import { HelpdeskError } from "../common/errors.js";
import { Database, type Location, type Migration, type Migrations } from "./database.js";

export async function openDatabase(location: Location, migrations: Migrations): Promise<Database> {
  const database = await connect(location, migrations);
  await migrate(database).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  return database;
}

async function connect(location: Location, migrations: Migrations): Promise<Database> {
  if (location.kind === "sqlite") {
    const { sqliteDialect } = await import("./sqlite.js");
    return new Database(location, migrations, () => sqliteDialect(location.folder));
  }
  const { postgresDialect } = await import("./postgres.js");
  return new Database(location, migrations, (pool) => postgresDialect({ ...location, ...pool }));
}

/**
 * Brings the tables up to date in one transaction. Kysely's own migrator takes no lock and no
 * transaction on SQLite, where the CLI, a server and an MCP child may all start at once.
 */
async function migrate(database: Database): Promise<void> {
  const due = await pendingMigrations(database).catch((error: unknown) => {
    // On the first run the table is missing, which is no failure of the storage.
    if (error instanceof HelpdeskError) throw error;
  });
  if (due?.length !== 0)
    await database.transaction(() => applyPending(database), { patient: true });
  if (database.location.kind === "sqlite") await moveBesideConversations(database);
}

async function applyPending(database: Database): Promise<void> {
  const { location, sql: db } = database;
  await database.lock("migrations");
  if (location.kind === "postgres" && location.schema)
    await createSchema(database, location.schema);
  await sql`create table if not exists migrations (name text primary key)`.execute(db);
  for (const [name, { statements, backfill }] of await pendingMigrations(database)) {
    for (const statement of statements) await sql.raw(statement).execute(db);
    await backfill?.(database);
    await sql`insert into migrations (name) values (${name})`.execute(db);
  }
}

async function createSchema({ sql: db }: Database, schema: string): Promise<void> {
  // `if not exists` would need the grant even for a schema that an administrator has made.
  const { rows } = await sql`select 1 from pg_namespace where nspname = ${schema}`.execute(db);
  if (rows.length === 0) await db.schema.createSchema(schema).execute();
}

/**
 * Every question writes to these tables, so on SQLite they are kept in the conversations' file,
 * which an import does not lock. Two files do not commit as one, hence the copy before the drop.
 */
async function moveBesideConversations(database: Database): Promise<void> {
  const misplaced = sql<{ type: string; name: string; sql: string }>`
    select type, name, sql from main.sqlite_schema
    where tbl_name in ('threads', 'runs', 'rate_limits') and sql is not null order by type desc`;
  const run = (statement: string): Promise<unknown> => sql.raw(statement).execute(database.sql);
  if ((await misplaced.execute(database.sql)).rows.length === 0) return;
  await database.transaction(async () => {
    for (const { type, name, sql: definition } of (await misplaced.execute(database.sql)).rows) {
      await run(definition.replace(name, `if not exists conversations.${name}`));
      if (type === "table")
        await run(`insert or replace into conversations.${name} select * from main.${name}`);
    }
  });
  await database.transaction(async () => {
    for (const { type, name } of (await misplaced.execute(database.sql)).rows)
      await run(`drop ${type} if exists main.${name}`);
  });
}

async function pendingMigrations({
  migrations,
  sql: db,
}: Database): Promise<[string, Migration][]> {
  const { rows } = await sql<{ name: string }>`select name from migrations`.execute(db);
  const applied = rows.map((row) => row.name);
  if (applied.some((name) => !(name in migrations))) {
    throw new HelpdeskError(
      "configuration",
      "A newer hrdesk wrote this database. Upgrade hrdesk to open it.",
    );
  }
  return Object.entries(migrations).filter(([name]) => !applied.includes(name));
}
