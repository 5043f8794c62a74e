import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type TransactionSettings,
} from "kysely";
import { LRUCache } from "lru-cache";
import { once } from "../common/async.js";
import { explained } from "./faults.js";

const RECORDS_FILE = "hrdesk.sqlite";
export const CONVERSATIONS_FILE = "threads.sqlite";

// Long enough to wait out a long job, such as an import, in another process.
const LOCK_PATIENCE_MS = 60_000;
const LONGEST_PAUSE_MS = 250;

type Synchronous = "NORMAL" | "FULL";

/** Tries `attempt` until no other connection's lock is in its way. SQLite's own wait would block the process. */
export async function whenUnlocked<T>(
  attempt: () => T | Promise<T>,
  since = Date.now(),
): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const waited = Date.now() - since;
      const { code = "" } = error as { code?: string };
      // A transaction whose snapshot is out of date can never write.
      const passes = code.startsWith("SQLITE_BUSY") && code !== "SQLITE_BUSY_SNAPSHOT";
      if (!passes || waited >= LOCK_PATIENCE_MS) throw explained(error);
      await sleep(Math.min(1 + waited / 10, LONGEST_PAUSE_MS));
    }
  }
}

/**
 * Opens a file that only this account can read and that several processes can share. The connection
 * never waits for a lock, so write through `whenUnlocked`.
 */
export async function openSqliteFile(
  path: string,
  synchronous: Synchronous,
): Promise<Sqlite.Database> {
  const file = new Sqlite(created(path), { timeout: 0 });
  await whenUnlocked(() => configure(file, "main", synchronous));
  return file;
}

function created(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return path;
}

function configure(file: Sqlite.Database, schema: string, synchronous: Synchronous): void {
  file.pragma(`${schema}.journal_mode = WAL`);
  file.pragma(`${schema}.synchronous = ${synchronous}`);
  // Erased data must not linger in free pages.
  file.pragma(`${schema}.secure_delete = ON`);
}

/** One connection to both files. A statement locks only the file that it writes to. */
async function connect(folder: string, synchronous: Synchronous): Promise<SqliteDatabase> {
  const file = await openSqliteFile(join(folder, RECORDS_FILE), synchronous);
  const attach = file.prepare("attach ? as conversations");
  await whenUnlocked(() => attach.run(created(join(folder, CONVERSATIONS_FILE))));
  await whenUnlocked(() => configure(file, "conversations", synchronous));
  return { prepare: keptStatements(file), close: () => file.close() };
}

/** Kysely and the checkpointer prepare every query anew, which costs more than running most of them. */
export function keptStatements(file: Sqlite.Database): (sql: string) => Sqlite.Statement {
  const statements = new LRUCache<string, Sqlite.Statement>({ max: 300 });
  return (sql) => {
    const statement = statements.get(sql) ?? file.prepare(sql);
    // A pragma takes effect when it is prepared, so it is never kept.
    if (!sql.startsWith("pragma")) statements.set(sql, statement);
    return statement;
  };
}

const raw = (connection: DatabaseConnection, sql: string): Promise<unknown> =>
  connection.executeQuery(CompiledQuery.raw(sql));

/**
 * Single statements share one connection, since each is done or refused at once. A transaction has
 * the other to itself, so that one which waits for the write lock holds up no read.
 */
class TwoConnections implements Driver {
  readonly #statements: Driver;
  readonly #transactions: Driver;
  #shared!: DatabaseConnection;
  readonly #openTransactions = once(() => this.#transactions.init());
  /** The connection of each loan that is in a transaction. */
  readonly #held = new Map<DatabaseConnection, DatabaseConnection>();
  #loans = 0;

  constructor(folder: string) {
    this.#statements = new SqliteDriver({ database: () => connect(folder, "NORMAL") });
    // A transaction is synced, so that it survives a power cut.
    this.#transactions = new SqliteDriver({ database: () => connect(folder, "FULL") });
  }

  async init(): Promise<void> {
    await this.#statements.init();
    this.#shared = await this.#statements.acquireConnection();
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const current = (): DatabaseConnection => this.#held.get(loan) ?? this.#shared;
    const loan: DatabaseConnection = {
      executeQuery: (query) => whenUnlocked(() => current().executeQuery(query)),
      streamQuery: (query, size) => current().streamQuery(query, size),
    };
    this.#loans++;
    return loan;
  }

  async beginTransaction(
    loan: DatabaseConnection,
    { accessMode }: TransactionSettings,
  ): Promise<void> {
    const since = Date.now();
    await this.#openTransactions();
    const own = await this.#transactions.acquireConnection();
    this.#held.set(loan, own);
    if (accessMode === "read only") return void (await raw(own, "begin"));
    await whenUnlocked(async () => {
      await raw(own, "begin");
      // It writes nothing, and takes the records' lock alone. `begin immediate` would take both files'.
      await raw(own, "pragma main.incremental_vacuum").catch(async (error: unknown) => {
        await raw(own, "rollback").catch(() => {});
        throw error;
      });
    }, since);
  }

  async commitTransaction(loan: DatabaseConnection): Promise<void> {
    await raw(loan, "commit");
  }

  async rollbackTransaction(loan: DatabaseConnection): Promise<void> {
    // After some failures, such as a full disk, SQLite has rolled back by itself.
    await raw(loan, "rollback").catch(() => {});
  }

  async releaseConnection(loan: DatabaseConnection): Promise<void> {
    const own = this.#held.get(loan);
    this.#held.delete(loan);
    this.#loans--;
    if (own) await this.#transactions.releaseConnection(own);
  }

  async destroy(): Promise<void> {
    while (this.#loans > 0) await sleep(10);
    await this.#transactions.destroy();
    await this.#statements.destroy();
  }
}

export function sqliteDialect(folder: string): Dialect {
  return new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new TwoConnections(folder);
    }
  })({ database: () => connect(folder, "NORMAL") });
}
