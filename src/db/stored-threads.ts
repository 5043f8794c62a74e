import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import { tableNames } from "./backup.js";
import { conversationSchema, REVISION } from "./checkpoints.js";
import type { Database } from "./database.js";
import type { AnyTables } from "./tables.js";

// Threads as the savers store them. Their interface can neither search nor change a delta, and
// deleting a thread to put it back would lose it in a crash.

/** A column of LangGraph's tables that holds JSON. `key` finds a row within its thread, oldest first. */
interface Column {
  table: string;
  column: string;
  key: string[];
  jsonb?: true;
}

/** One stored JSON text: a checkpoint, its metadata, a channel's value or a delta. */
export interface Piece {
  json: string;
  from: Column;
  /** Its row's `thread_id`, and the columns of `from.key`. */
  key: Fields;
}

const CHECKPOINT = ["checkpoint_id", "checkpoint_ns"];
const WRITE = [...CHECKPOINT, "task_id", "idx", "channel"];

const COLUMNS: Record<Database["location"]["kind"], Column[]> = {
  sqlite: [
    { table: "checkpoints", column: "checkpoint", key: CHECKPOINT },
    { table: "checkpoints", column: "metadata", key: CHECKPOINT },
    { table: "writes", column: "value", key: WRITE },
  ],
  postgres: [
    { table: "checkpoints", column: "checkpoint", key: CHECKPOINT, jsonb: true },
    { table: "checkpoints", column: "metadata", key: CHECKPOINT, jsonb: true },
    { table: "checkpoint_blobs", column: "blob", key: ["channel", "version", "checkpoint_ns"] },
    { table: "checkpoint_writes", column: "blob", key: WRITE },
  ],
};

async function saverTables(database: Database): Promise<AnyTables> {
  const db = database.anyTables;
  return database.location.kind === "sqlite"
    ? db
    : db.withSchema(await conversationSchema(database));
}

export async function readPieces(database: Database, threadIds: string[]): Promise<Piece[]> {
  const db = await saverTables(database);
  const pieces: Piece[] = [];
  for (const from of COLUMNS[database.location.kind]) {
    const { table, column, key, jsonb } = from;
    const value = jsonb ? sql`${sql.ref(column)}::text` : sql.ref(column);
    const rows: Fields[] = await db
      .selectFrom(table)
      .select(["thread_id", ...key, value.as("stored")])
      .where("thread_id", "in", threadIds)
      .$if(!jsonb, (query) => query.where("type", "=", "json"))
      .orderBy(sql.join(["thread_id", ...key].map((name) => sql.ref(name))))
      .execute();
    for (const { stored, ...row } of rows) pieces.push({ json: String(stored), from, key: row });
  }
  return pieces;
}

/** Changes all of one thread's pieces, or none. The caller holds its lease. */
export async function rewritePieces(
  database: Database,
  pieces: Piece[],
  change: (value: unknown) => unknown,
): Promise<void> {
  const revision = randomUUID();
  const updates = pieces.flatMap(({ json, from, key }) => {
    const stored: unknown = JSON.parse(json);
    const value = change(stored);
    if (from.column !== "metadata" && isDeepStrictEqual(value, stored)) return [];
    const stamp = from.column === "metadata" && { ...(value as Fields), [REVISION]: revision };
    return { from, key, text: JSON.stringify(stamp || value) };
  });
  async function save(): Promise<void> {
    const db = await saverTables(database);
    for (const { from, key, text } of updates) {
      const row = db.updateTable(from.table).where((eb) => eb.and(key));
      await row.set({ [from.column]: from.jsonb ? text : Buffer.from(text) }).execute();
    }
  }
  await database.transaction(save, { patient: true });
}

const READER_PATIENCE_MS = 30_000;

/** Takes what was deleted out of the database's files, as far as the database allows. */
export function compact(database: Database): Promise<void> {
  return database.location.kind === "sqlite" ? rebuildFiles(database) : vacuumTables(database);
}

async function rebuildFiles({ sql: db }: Database): Promise<void> {
  // secure_delete clears a deleted row, but not the copy that a split page may have kept of it.
  await sql`vacuum main`.execute(db);
  await sql`vacuum conversations`.execute(db);
  for (const deadline = Date.now() + READER_PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
    if (rows[0]?.busy === 0) return;
  }
  throw new HelpdeskError(
    "busy",
    "The records are deleted, but a long read, such as a backup, keeps them in SQLite's log. Run this again when it has ended.",
  );
}

/** `analyze` too, because the planner's statistics hold sample values. `full` would stop every reader. */
async function vacuumTables(database: Database): Promise<void> {
  const { rows } = await sql<{ own: string }>`select current_schema() as own`.execute(database.sql);
  const conversations = await conversationSchema(database);
  const saverNames = new Set(COLUMNS.postgres.map(({ table }) => table));
  const tables = [
    ...tableNames(database).map((table) => sql.id(rows[0]?.own ?? "", table)),
    ...Array.from(saverNames, (table) => sql.id(conversations, table)),
  ];
  await sql`vacuum (analyze, index_cleanup on) ${sql.join(tables)}`.execute(database.sql);
}
