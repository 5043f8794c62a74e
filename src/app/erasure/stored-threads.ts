import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import type { Fields } from "../../common/json.js";
import { REVISION } from "../../db/checkpoints/history-cache.js";
import { conversationSchema } from "../../db/checkpoints/index.js";
import type { Database } from "../../db/database.js";
import type { AnyTables } from "../../db/tables.js";

/** A column of LangGraph's tables that holds JSON. `key` finds a row within its thread, oldest first. */
interface Column {
  table: string;
  column: string;
  key: string[];
  jsonb?: true;
}

/** One stored JSON text: a checkpoint, its metadata, a channel's value or a delta. */
export interface Piece {
  threadId: string;
  channel: string | undefined;
  json: string;
  from: Column;
  key: Fields;
}

const CHECKPOINT = ["checkpoint_id", "checkpoint_ns"];
const WRITE = [...CHECKPOINT, "task_id", "idx", "channel"];
const BLOB = ["channel", "version", "checkpoint_ns"];

export interface StoredThreads {
  read(threadIds: string[]): Promise<Piece[]>;
  /** Changes all of one thread's pieces, or none. The caller holds its lease. */
  rewrite(pieces: Piece[], change: (value: unknown) => unknown): Promise<void>;
}

/**
 * Threads as the savers store them. Their interface can neither search nor change a delta, and
 * deleting a thread to put it back would lose it in a crash.
 */
export async function storedThreads(database: Database): Promise<StoredThreads> {
  const schema = database.location.kind === "postgres" && (await conversationSchema(database));
  const checkpoints = ["checkpoint", "metadata"].map((column) => ({
    table: "checkpoints",
    column,
    key: CHECKPOINT,
  }));
  const columns: Column[] = schema
    ? [
        ...checkpoints.map((column) => ({ ...column, jsonb: true as const })),
        { table: "checkpoint_blobs", column: "blob", key: BLOB },
        { table: "checkpoint_writes", column: "blob", key: WRITE },
      ]
    : [...checkpoints, { table: "writes", column: "value", key: WRITE }];
  const db = (): AnyTables =>
    (schema ? database.sql.withSchema(schema) : database.sql) as unknown as AnyTables;

  return {
    async read(threadIds) {
      const found: Piece[][] = [];
      for (const from of columns) {
        const { table, column, key, jsonb } = from;
        const value = jsonb ? sql`${sql.ref(column)}::text` : sql.ref(column);
        const rows: Fields[] = await db()
          .selectFrom(table)
          .select(["thread_id", ...key, value.as("stored")])
          .where("thread_id", "in", threadIds)
          .$if(!jsonb, (query) => query.where("type", "=", "json"))
          .orderBy(sql.join(["thread_id", ...key].map((name) => sql.ref(name))))
          .execute();
        found.push(
          rows.map(({ stored, ...row }) => ({
            threadId: String(row.thread_id),
            channel: row.channel as string | undefined,
            json: String(stored),
            from,
            key: row,
          })),
        );
      }
      return found.flat();
    },
    async rewrite(pieces, change) {
      const revision = randomUUID();
      const updates = pieces.flatMap(({ json, from, key }) => {
        const stored: unknown = JSON.parse(json);
        const value = change(stored);
        if (from.column !== "metadata" && isDeepStrictEqual(value, stored)) return [];
        const stamp = from.column === "metadata" && { ...(value as Fields), [REVISION]: revision };
        return { from, key, text: JSON.stringify(stamp || value) };
      });
      await database.transaction(
        async () => {
          for (const { from, key, text } of updates) {
            await db()
              .updateTable(from.table)
              .set({ [from.column]: from.jsonb ? text : Buffer.from(text) })
              .where((eb) => eb.and(key))
              .execute();
          }
        },
        { patient: true },
      );
    },
  };
}
