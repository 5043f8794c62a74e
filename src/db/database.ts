import { AsyncLocalStorage } from "node:async_hooks";
import { type Dialect, Kysely, sql } from "kysely";
import type { AnyTables, Tables } from "./tables.js";

export type Location =
  | { kind: "sqlite"; folder: string }
  /** Without `schema`, the connection's default one. */
  | { kind: "postgres"; url: string; schema?: string };

export class Database {
  readonly #patience = new AsyncLocalStorage<true>();
  readonly #current = new AsyncLocalStorage<{ sql: Kysely<Tables>; open: boolean }>();
  readonly #root: Kysely<Tables>;
  /** They have connections of their own, so that those waiting for a lock hold up no read. */
  readonly #transactions: Kysely<Tables>;

  constructor(
    readonly location: Location,
    readonly migrations: Migrations,
    dialect: (pool: { size: number; isPatient(): boolean }) => Dialect,
  ) {
    const isPatient = (): boolean => this.#patience.getStore() ?? false;
    const pool = (size: number): Kysely<Tables> =>
      new Kysely({ dialect: dialect({ size, isPatient }) });
    this.#root = pool(8);
    // SQLite's driver keeps them apart by itself.
    this.#transactions = location.kind === "sqlite" ? this.#root : pool(6);
  }

  /** Inside `transaction`, that transaction. Read it anew for each query. */
  get sql(): Kysely<Tables> {
    const transaction = this.#current.getStore();
    // Work that was abandoned at its timeout must not go on to write on its own.
    if (transaction?.open === false) throw new Error("The transaction has ended.");
    return transaction?.sql ?? this.#root;
  }

  /** The same, for a table that is named at run time. */
  get anyTables(): AnyTables {
    return this.sql as unknown as AnyTables;
  }

  /** Commits all of `work` or none. A nested call joins the outer transaction. */
  async transaction<T>(work: () => Promise<T>, { patient = false } = {}): Promise<T> {
    if (this.#current.getStore()) return work();
    if (patient) return this.patiently(() => this.transaction(work));
    return this.#transactions.transaction().execute(async (sql) => {
      const transaction = { sql, open: true };
      try {
        return await this.#current.run(transaction, work);
      } finally {
        transaction.open = false;
      }
    });
  }

  /** For an operator's long job: PostgreSQL's waits in `work` are bounded in minutes, not seconds. */
  readonly patiently = <T>(work: () => T): T => this.#patience.run(true, work);

  /** Runs `work` apart from the current transaction, for what outlives it. */
  readonly detached = <T>(work: () => T): T => this.#current.exit(work);

  /** Holds `key` against other transactions until this one ends. */
  async lock(key: string): Promise<void> {
    // A SQLite transaction already holds the only write lock.
    if (this.location.kind === "sqlite") return;
    await sql`select pg_advisory_xact_lock(hashtextextended(${key}, 0))`.execute(this.sql);
  }

  async close(): Promise<void> {
    await Promise.all([...new Set([this.#root, this.#transactions])].map((pool) => pool.destroy()));
    // Before Node 24, each storage left enabled slows every promise in the process.
    this.#current.disable();
    this.#patience.disable();
  }
}

export interface Migration {
  /**
   * SQL that SQLite and PostgreSQL both accept. Keep to text, integer and bigint columns, with no
   * foreign keys or generated ids, so that a backup moves between the two.
   */
  statements: string[];
  /** Brings older rows up to date: after the statements, and after a backup from before it is restored. */
  backfill?(database: Database): Promise<void>;
}

/** By name, in the order in which they are applied. */
export type Migrations = Readonly<Record<string, Migration>>;

export async function readSetting({ sql }: Database, name: string): Promise<string | undefined> {
  const row = await sql
    .selectFrom("settings")
    .select("value")
    .where("name", "=", name)
    .executeTakeFirst();
  return row?.value;
}

export async function writeSetting({ sql }: Database, name: string, value: string): Promise<void> {
  await sql
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
