import { AsyncLocalStorage } from "node:async_hooks";
import { Kysely, sql } from "kysely";
import type { Database, Location, Migrations } from "./database.js";
import { migrate } from "./migrate.js";
import type { Tables } from "./tables.js";

export async function openDatabase(location: Location, migrations: Migrations): Promise<Database> {
  const patience = new AsyncLocalStorage<true>();
  const { root, transactions } = await connect(location, () => patience.getStore() ?? false);
  const current = new AsyncLocalStorage<{ sql: Kysely<Tables>; open: boolean }>();

  const database: Database = {
    location,
    migrations,
    get sql(): Kysely<Tables> {
      const transaction = current.getStore();
      // Work that was abandoned at its timeout must not go on to write on its own.
      if (transaction?.open === false) throw new Error("The transaction has ended.");
      return transaction?.sql ?? root;
    },
    async transaction(work, { patient } = {}) {
      if (current.getStore()) return work();
      if (patient) return database.patiently(() => database.transaction(work));
      return transactions.transaction().execute(async (sql) => {
        const transaction = { sql, open: true };
        try {
          return await current.run(transaction, work);
        } finally {
          transaction.open = false;
        }
      });
    },
    patiently: (work) => patience.run(true, work),
    async lock(key) {
      // A SQLite transaction already holds the only write lock.
      if (location.kind === "sqlite") return;
      await sql`select pg_advisory_xact_lock(hashtextextended(${key}, 0))`.execute(database.sql);
    },
    detached: (work) => current.exit(work),
    async close() {
      await Promise.all([...new Set([root, transactions])].map((pool) => pool.destroy()));
      // Before Node 24, each storage left enabled slows every promise in the process.
      current.disable();
      patience.disable();
    },
  };
  try {
    await migrate(database);
  } catch (error) {
    await database.close();
    throw error;
  }
  return database;
}

/** Transactions have connections of their own, so that those waiting for a lock hold up no read. */
async function connect(
  location: Location,
  isPatient: () => boolean,
): Promise<Record<"root" | "transactions", Kysely<Tables>>> {
  if (location.kind === "sqlite") {
    const { sqliteDialect } = await import("./sqlite.js");
    const root = new Kysely<Tables>({ dialect: sqliteDialect(location.folder) });
    return { root, transactions: root };
  }
  const { postgresDialect } = await import("./postgres.js");
  const pool = (size: number): Kysely<Tables> =>
    new Kysely({ dialect: postgresDialect({ ...location, size, isPatient }) });
  return { root: pool(8), transactions: pool(6) };
}
