import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import { LRUCache } from "lru-cache";

// Long enough to wait out a large import in another process.
const BUSY_TIMEOUT_MS = 60_000;

/** Opens a file that only this account can read and that several processes can share. */
export function openSqliteFile(path: string): Sqlite.Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const file = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  useWriteAheadLog(file);
  file.pragma("synchronous = NORMAL");
  // Erased data must not linger in free pages.
  file.pragma("secure_delete = ON");
  return file;
}

/** Two processes that switch a new file's mode at once get SQLITE_BUSY without any wait. */
function useWriteAheadLog(file: Sqlite.Database): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      file.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if ((error as { code?: string }).code !== "SQLITE_BUSY" || Date.now() > deadline) throw error;
    }
  }
}

/** Takes the write lock up front, and syncs each transaction so that it survives a power cut. */
class DurableDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("pragma synchronous = FULL"));
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  override async commitTransaction(connection: DatabaseConnection): Promise<void> {
    await super.commitTransaction(connection);
    await connection.executeQuery(CompiledQuery.raw("pragma synchronous = NORMAL"));
  }
}

export function sqliteDialect(folder: string): Dialect {
  const file = openSqliteFile(join(folder, "hrdesk.sqlite"));
  // Kysely prepares every query anew, which costs more than running most of ours.
  // A pragma takes effect when it is prepared, so it is never kept.
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 300,
    memoMethod: (sql) => file.prepare(sql),
  });
  const config = {
    database: {
      prepare: (sql: string) =>
        sql.startsWith("pragma") ? file.prepare(sql) : statements.memo(sql),
      close: () => file.close(),
    },
  };
  return new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new DurableDriver(config);
    }
  })(config);
}
