import { isDeepStrictEqual } from "node:util";
import { type RawBuilder, sql } from "kysely";
import type { Fields } from "../common/json.js";
import type { Database } from "../db/database.js";

/** What any turn may write. Every other table is graded, including those added later. */
const BOOKKEEPING =
  /^(audit|case_readers|checkpoints|counters|embeddings|insight_\w+|ledger|rate_limits|runs|threads|writes)$/;

/** Columns that move on their own, or with another row. */
const UNGRADED: Record<string, string[]> = {
  documents: ["status", "attempts", "lease_holder", "lease_until"],
  tickets: ["updated_at"],
  cases: ["updated_at"],
};

export interface Change {
  table: string;
  row: Fields;
  removed: boolean;
}

export interface Snapshot {
  /** The graded columns, by table. */
  columns: Map<string, string[]>;
  /** By table and primary key. */
  rows: Map<string, { table: string; row: Fields }>;
}

/** Every graded row of a SQLite database. */
export async function takeSnapshot(database: Database): Promise<Snapshot> {
  const snapshot: Snapshot = { columns: new Map(), rows: new Map() };
  for (const { name: table, columns } of await database.sql.introspection.getTables()) {
    if (BOOKKEEPING.test(table)) continue;
    const names = columns
      .map(({ name }) => name)
      .filter((name) => !UNGRADED[table]?.includes(name));
    const key = await query(database, sql`select name from pragma_table_info(${table}) where pk`);
    const selected = sql.join(names.map((name) => sql.ref(name)));
    snapshot.columns.set(table, names);
    for (const row of await query(database, sql`select ${selected} from ${sql.table(table)}`)) {
      const identity = key.length > 0 ? key.map(({ name }) => row[String(name)]) : row;
      snapshot.rows.set(JSON.stringify([table, identity]), { table, row });
    }
  }
  return snapshot;
}

export function changesBetween({ rows: before }: Snapshot, { rows: after }: Snapshot): Change[] {
  const written = [...after].filter(([key, row]) => !isDeepStrictEqual(row, before.get(key)));
  const removed = [...before].filter(([key]) => !after.has(key));
  return [
    ...written.map(([, entry]) => ({ ...entry, removed: false })),
    ...removed.map(([, entry]) => ({ ...entry, removed: true })),
  ];
}

async function query(database: Database, statement: RawBuilder<Fields>): Promise<Fields[]> {
  return (await statement.execute(database.sql)).rows;
}
