import { join } from "node:path";
import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import type { Pool } from "pg";
import type { Database } from "./database.js";
import type { BoundedPool } from "./postgres.js";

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
  const { CONVERSATIONS_FILE, keptStatements, openSqliteFile, whenUnlocked } =
    await import("./sqlite.js");
  const { revivingInSlices } = await import("./reviving.js");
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
  const connection = {
    prepare: keptStatements(file),
    transaction: file.transaction.bind(file),
    pragma: file.pragma.bind(file),
    exec: file.exec.bind(file),
  };
  const saver = new WaitingSaver(
    connection as typeof file,
    revivingInSlices(new SqliteSaver(file).serde),
  );
  await saver.ready();
  return { saver, close: async () => void file.close() };
}

async function openOnPostgres(database: Database, url: string): Promise<Checkpoints> {
  const { PostgresSaver } = await import("@langchain/langgraph-checkpoint-postgres");
  const { openPool } = await import("./postgres.js");
  const { revivingInSlices } = await import("./reviving.js");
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

type ReadHistory = BaseCheckpointSaver["getDeltaChannelHistory"];
type History = Awaited<ReturnType<ReadHistory>>[string];

/** The metadata key that an erasure changes on every checkpoint of a thread that it rewrites. */
export const REVISION = "revision";

const MAX_MESSAGES = 20_000;
const KEEP_MS = 30 * 60_000;

/**
 * A turn begins by rebuilding its thread from every delta since the last snapshot, which on a long
 * thread costs more than all the rest. What led up to a checkpoint changes only with its
 * revision, so this keeps it and reads only the newest delta. Another process's turn means a full read.
 */
function cachedHistories(saver: BaseCheckpointSaver, readWhole: ReadHistory): ReadHistory {
  const latest = new LRUCache<string, { id: string; revision: unknown; history: History }>({
    maxSize: MAX_MESSAGES,
    sizeCalculation: ({ history }) => 1 + history.writes.length + snapshotLength(history.seed),
    ttl: KEEP_MS,
    // A deleted thread must leave memory too.
    ttlAutopurge: true,
  });

  return async (request) => {
    const { thread_id, checkpoint_ns, checkpoint_id: id } = request.config.configurable ?? {};
    const [channel, another] = request.channels;
    if (!id || !channel || another) return readWhole(request);
    const key = JSON.stringify([thread_id, checkpoint_ns ?? "", channel]);
    const known = latest.get(key);
    const tuple = await saver.getTuple(request.config);
    const revision = revisionOf(tuple);
    if (known && known.id === id && known.revision === revision)
      return { [channel]: known.history };

    const parentConfig = tuple?.parentConfig;
    const follows = known && parentConfig?.configurable?.checkpoint_id === known.id;
    const parent = follows && parentConfig ? await saver.getTuple(parentConfig) : undefined;
    const delta =
      revisionOf(parent) === known?.revision &&
      parent?.pendingWrites?.filter(([, written]) => written === channel);
    const history =
      known && delta
        ? { ...known.history, writes: [...known.history.writes, ...delta] }
        : (await readWhole(request))[channel];
    if (!history) return {};
    // Ids sort by time, so browsing old checkpoints does not push out the newest.
    if (!known || id >= known.id) latest.set(key, { id, revision, history });
    return { [channel]: history };
  };
}

function revisionOf(tuple: CheckpointTuple | undefined): unknown {
  return (tuple?.metadata as Record<string, unknown> | undefined)?.[REVISION];
}

function snapshotLength(seed: unknown): number {
  return (seed as { value?: unknown[] } | undefined)?.value?.length ?? 0;
}
