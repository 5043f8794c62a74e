import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type RawBuilder, sql } from "kysely";
import { type Config, loadConfig } from "../app/config.js";
import { type Core, openCore } from "../app/core.js";
import { openToolbox } from "../app/toolbox.js";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import type { Database } from "../db/database.js";
import { callerOf } from "../hr/people/callers.js";
import type { Task } from "./tasks.js";

/** Thursday 1 October 2026 in every demo office. */
const NOW = "2026-10-01T09:00:00Z";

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

/** Runs `work` on a new demo company. Of the operator's set-up it takes the model and how it is used. */
export async function withFreshCompany<T>(
  { env, settings: { agent, selection } }: Config,
  work: (core: Core) => Promise<T>,
): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), "hrdesk-eval-"));
  try {
    const apart = { ...env, DATABASE_URL: undefined, HRDESK_HOME: home, HRDESK_NOW: NOW };
    const core = await openCore(loadConfig({ env: apart, settings: { agent, selection } }));
    return await work(core).finally(core.close);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

/** Runs a task's set-up calls, and gives the state that its conversation starts from. */
export async function setUp(core: Core, task: Task): Promise<Snapshot> {
  try {
    await callerOf(core, task.as);
    await runSetupCalls(core, task);
    const snapshot = await takeSnapshot(core.database);
    checkColumns(task, snapshot);
    return snapshot;
  } catch (error) {
    if (!(error instanceof HelpdeskError)) throw error;
    throw new HelpdeskError("invalid_input", `Task ${task.id} cannot be run. ${error.message}`);
  }
}

async function runSetupCalls(core: Core, { setup }: Task): Promise<void> {
  if (setup.length === 0) return;
  const toolbox = openToolbox(core);
  for (const { as, tool, args } of setup) {
    const result = await toolbox.callTool(tool, args, { user: await callerOf(core, as) });
    if (!result.ok)
      throw new HelpdeskError("invalid_input", `Its set-up call ${tool} failed: ${result.error}`);
  }
}

function checkColumns({ writes }: Task, { columns }: Snapshot): void {
  for (const { table, row } of writes) {
    requireAmong([...columns.keys()], table, "table");
    for (const column of Object.keys(row))
      requireAmong(columns.get(table) ?? [], column, `column of ${table}`);
  }
}

function requireAmong(names: readonly string[], name: string, kind: string): void {
  if (names.includes(name)) return;
  throw new HelpdeskError(
    "invalid_input",
    `"${name}" is not a graded ${kind}. Use one of: ${names.join(", ")}.`,
  );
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
