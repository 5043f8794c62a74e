import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { HelpdeskError } from "../../common/errors.js";
import { tableNames } from "../../db/backup/tables.js";
import { conversationSchema } from "../../db/checkpoints/index.js";
import type { Database } from "../../db/database.js";

const SAVER_TABLES = ["checkpoints", "checkpoint_blobs", "checkpoint_writes"];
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
  const tables = [
    ...tableNames(database).map((table) => sql.id(rows[0]?.own ?? "", table)),
    ...SAVER_TABLES.map((table) => sql.id(conversations, table)),
  ];
  await sql`vacuum (analyze, index_cleanup on) ${sql.join(tables)}`.execute(database.sql);
}
