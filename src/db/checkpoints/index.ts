import { join } from "node:path";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { sql } from "kysely";
import type { Pool } from "pg";
import type { Database } from "../database.js";
import type { BoundedPool } from "../postgres.js";
import { cachedHistories, type ReadHistory, revivingInSlices } from "./long-threads.js";

export interface Checkpoints {
  saver: BaseCheckpointSaver;
  close(): Promise<void>;
}

export function openCheckpoints(database: Database): Promise<Checkpoints> {
  const { location } = database;
  return location.kind === "sqlite"
    ? openOnSqlite(location.folder)
    : openOnPostgres(database, location.url);
}

async function openOnSqlite(folder: string): Promise<Checkpoints> {
  const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");
  const { CONVERSATIONS_FILE, openSqliteFile, whenUnlocked } = await import("../sqlite.js");
  type Saver = InstanceType<typeof SqliteSaver>;
  class WaitingSaver extends SqliteSaver {
    override getDeltaChannelHistory: ReadHistory = cachedHistories(this, (request) =>
      super.getDeltaChannelHistory(request),
    );
    ready = (): Promise<void> => whenUnlocked(() => this.setup());
    override put: Saver["put"] = (...given) => whenUnlocked(() => super.put(...given));
    override putWrites: Saver["putWrites"] = (...given) =>
      whenUnlocked(() => super.putWrites(...given));
    override deleteThread: Saver["deleteThread"] = (id) =>
      whenUnlocked(() => super.deleteThread(id));
  }
  const file = await openSqliteFile(join(folder, CONVERSATIONS_FILE), "NORMAL");
  const saver = new WaitingSaver(file, revivingInSlices(new SqliteSaver(file).serde));
  await saver.ready();
  return { saver, close: async () => void file.close() };
}

async function openOnPostgres(database: Database, url: string): Promise<Checkpoints> {
  const { PostgresSaver } = await import("@langchain/langgraph-checkpoint-postgres");
  const { openPool } = await import("../postgres.js");
  const schema = await conversationSchema(database);
  const pool = openPool({ url, size: 6 });
  class CachingSaver extends PostgresSaver {
    override getDeltaChannelHistory: ReadHistory = cachedHistories(this, (request) =>
      super.getDeltaChannelHistory(request),
    );
  }
  const plain = new PostgresSaver(withoutCreateSchema(pool) as Pool, undefined, { schema });
  const setUp = (): Promise<void> => database.lock("migrations").then(() => plain.setup());
  await database
    .transaction(setUp, { patient: true })
    .catch((error: unknown) => pool.end().then(() => Promise.reject(error)));
  const saver = new CachingSaver(pool as Pool, revivingInSlices(plain.serde), { schema });
  return { saver, close: pool.end };
}

/** On PostgreSQL, the schema that holds conversations already, or else the one of the other tables. */
export async function conversationSchema({ location, sql: db }: Database): Promise<string> {
  if (location.kind === "postgres" && location.schema) return location.schema;
  const { rows } = await sql<{ name: string }>`
    select coalesce((
      select nspname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
      where relname = 'checkpoint_migrations' and nspname in (current_schema(), 'public')
        and has_table_privilege(pg_class.oid, 'select')
      order by nspname = 'public' limit 1), current_schema()) as name`.execute(db);
  return rows[0]!.name;
}

/** The schema is there. The saver's `CREATE SCHEMA IF NOT EXISTS` would still need a grant on the whole database. */
function withoutCreateSchema(pool: BoundedPool): BoundedPool {
  return {
    ...pool,
    async connect() {
      const session = await pool.connect();
      const isNeedless = (query: unknown): boolean => String(query).startsWith("CREATE SCHEMA");
      return {
        ...session,
        query: (query, values) => session.query(isNeedless(query) ? "" : query, values),
      };
    },
  };
}
