import { createReadStream, createWriteStream } from "node:fs";
import { link, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import { sql } from "kysely";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import type { Database } from "./database.js";
import type { AnyTables } from "./tables.js";

const BATCH = 500;
const CREATED_TABLE = /^\s*create\s+table\s+(?:if not exists\s+)?"?(\w+)/i;

export interface Header {
  format: "hrdesk-backup";
  version: 1;
  migrations: string[];
  demo: boolean;
  /** The text of hrdesk.json. */
  settings: string | null;
}

/** A backup is gzipped JSON Lines: a header, then these. Gzip's checksum shows any damage. */
export type Entry = { checkpoint: string } | { table: string; rows: Fields[] };

/** The file appears only once it is whole, and never replaces another. */
export async function writeBackupFile(
  path: string,
  header: Header,
  fill: (add: (entry: Entry) => Promise<void>) => Promise<void>,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const gzip = createGzip({ level: 3 });
  const written = pipeline(gzip, createWriteStream(partial, { mode: 0o600, flush: true }));
  const add = (line: Header | Entry): Promise<void> =>
    new Promise((resolve, reject) =>
      gzip.write(`${JSON.stringify(line)}\n`, (error) => (error ? reject(error) : resolve())),
    );
  try {
    await Promise.all([
      written,
      add(header)
        .then(() => fill(add))
        .then(() => gzip.end()),
    ]);
    await link(partial, path);
  } catch (cause) {
    gzip.destroy();
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new HelpdeskError(
      "invalid_input",
      code === "EEXIST" ? `${path} already exists.` : `${path} was not written: ${message}`,
      { cause },
    );
  } finally {
    await rm(partial, { force: true });
  }
}

export async function* readBackupFile(path: string): AsyncGenerator<Header | Entry> {
  const text = createGunzip();
  // A failure reaches the loop below through `text`.
  pipeline(createReadStream(path), text).catch(() => {});
  try {
    for await (const line of createInterface({ input: text })) yield JSON.parse(line) as Entry;
  } catch (cause) {
    throw new HelpdeskError(
      "invalid_input",
      `${path} is not a whole hrdesk backup: ${(cause as Error).message}`,
      { cause },
    );
  }
}

/** hrdesk's own tables. On PostgreSQL the schema may hold another program's too. */
export function tableNames({ migrations }: Database): string[] {
  const statements = Object.values(migrations).flatMap((migration) => migration.statements);
  return statements.flatMap((statement) => CREATED_TABLE.exec(statement)?.[1] ?? []);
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

/** The two savers lay their tables out differently, so threads travel through their common interface. */
export async function* dumpThread(
  saver: BaseCheckpointSaver,
  threadId: string,
): AsyncGenerator<string> {
  for await (const tuple of saver.list({ configurable: { thread_id: threadId } })) {
    const [, bytes] = await saver.serde.dumpsTyped(tuple);
    yield new TextDecoder().decode(bytes);
  }
}

/** Returns the id of its thread. */
export async function loadCheckpoint(saver: BaseCheckpointSaver, dumped: string): Promise<string> {
  const tuple = (await saver.serde.loadsTyped("json", dumped)) as Required<CheckpointTuple>;
  const { config, parentConfig, checkpoint, metadata, pendingWrites = [] } = tuple;
  const checkpoint_id: unknown = parentConfig?.configurable?.checkpoint_id;
  const parent = { configurable: { ...config.configurable, checkpoint_id } };
  const versions = Object.entries(checkpoint.channel_versions).filter(
    ([channel]) => channel in checkpoint.channel_values,
  );
  await saver.put(parent, checkpoint, metadata, Object.fromEntries(versions));
  for (const task of new Set(pendingWrites.map(([id]) => id))) {
    const own = pendingWrites.filter(([id]) => id === task);
    const writes = own.map(([, channel, value]): [string, unknown] => [channel, value]);
    await saver.putWrites(config, writes, task);
  }
  return String(config.configurable?.thread_id);
}
