import { createConnection } from "node:net";
import { type Dialect, PostgresDialect, type PostgresPool } from "kysely";
import pg from "pg";
import { StorageError } from "../common/errors.js";
import { explained, NO_ANSWER } from "./faults.js";

/**
 * Milliseconds. A silent replica's transaction is ended before those who wait for its locks give
 * up, and they give up before a tool's own timeout. `reply` is measured here, for a dead link.
 */
const WAITS = {
  usual: { idle: 4000, lock: 6000, statement: 7000, reply: 8000 },
  patient: { idle: 60_000, lock: 600_000, statement: 3_600_000, reply: 3_601_000 },
};
const CONNECT_MS = 8000;
const CANCEL_REQUEST = 80_877_102;

export interface PoolOptions {
  url: string;
  size: number;
  /** Where tables are looked for, in place of the connection's default schema. */
  schema?: string | undefined;
  isPatient?(): boolean;
}

type Query = (query: string | pg.QueryConfig, values?: unknown[]) => Promise<pg.QueryResult>;

interface Session {
  query: Query;
  release(): void;
}

/** The part of `pg.Pool` that Kysely and LangGraph's saver use. */
export interface BoundedPool {
  connect(): Promise<Session>;
  query: Query;
  end(): Promise<void>;
}

/** A pool on which every wait is bounded. It sets nothing on a connection, so PgBouncer may share them. */
export function openPool(options: PoolOptions): BoundedPool {
  const types = new pg.TypeOverrides();
  // Every bigint of ours, such as a time in epoch milliseconds, fits a number.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: withPlainSslMode(options.url),
    types,
    max: options.size,
    connectionTimeoutMillis: CONNECT_MS,
    allowExitOnIdle: true,
  });
  // A connection that drops, idle or in use, is replaced; unheard, its error would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));

  const connect = async (): Promise<Session> => {
    const client = await pool.connect().catch((cause: unknown) => {
      throw new StorageError(NO_ANSWER, { cause });
    });
    return sessionOn(client, options);
  };
  return {
    connect,
    async query(query, values) {
      const session = await connect();
      return session.query(query, values).finally(session.release);
    },
    end: () => pool.end(),
  };
}

/** Says what `sslmode` is to mean. Left to guess, `pg` prints a warning, and its next major version checks less. */
function withPlainSslMode(url: string): string {
  if (url.includes("uselibpqcompat=")) return url;
  const checked = url.includes("sslrootcert=") ? "verify-ca&uselibpqcompat=true" : "verify-full";
  return url
    .replace(/(?<=[?&]sslmode=)(prefer|require)\b/, "verify-full")
    .replace(/(?<=[?&]sslmode=)verify-ca\b/, checked);
}

/**
 * Stops the client's statement. One that waits for a lock would not notice that we had hung up.
 * `pg` documents no way to do so, and `pg_cancel_backend` needs an id that PgBouncer hides.
 */
function cancelStatement(client: pg.PoolClient): void {
  const { host, port, processID, secretKey } = client as unknown as pg.Client &
    Record<"processID" | "secretKey", number>;
  const request = Buffer.alloc(16);
  for (const [at, field] of [request.length, CANCEL_REQUEST, processID, secretKey].entries())
    request.writeInt32BE(field, at * 4);
  const socket = createConnection(
    host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port },
  );
  socket.on("error", () => {}).setTimeout(CONNECT_MS, () => socket.destroy());
  socket.unref().write(request);
}

function sessionOn(client: pg.PoolClient, { schema, isPatient }: PoolOptions): Session {
  let inTransaction = false;
  let broken: StorageError | undefined;
  let cancelled = false;
  const waits = (): typeof WAITS.usual => WAITS[isPatient?.() ? "patient" : "usual"];

  function cancel(): void {
    cancelled = true;
    cancelStatement(client);
  }

  const send: Query = async (query, values) => {
    if (broken) throw broken;
    const config = {
      values,
      query_timeout: waits().reply,
      ...(typeof query === "string" ? { text: query } : query),
    };
    // Only a transaction has limits in the server.
    const limit = inTransaction ? undefined : setTimeout(cancel, waits().statement);
    try {
      return await client.query(config);
    } catch (cause) {
      if (cause instanceof pg.DatabaseError && cause.severity !== "FATAL") throw explained(cause);
      throw (broken = new StorageError(NO_ANSWER, { cause }));
    } finally {
      clearTimeout(limit);
    }
  };

  function begin(statement: string): Promise<pg.QueryResult> {
    inTransaction = true;
    // One that only reads, such as a backup's, is in nobody's way.
    const wait = /read only/i.test(statement) ? WAITS.patient : waits();
    return send(
      `${statement}; set local idle_in_transaction_session_timeout = ${wait.idle};
       set local lock_timeout = ${wait.lock}; set local statement_timeout = ${wait.statement};
       ${schema ? `set local search_path = ${pg.escapeIdentifier(schema)}` : ""}`,
    );
  }

  const end = (statement: string): Promise<pg.QueryResult> =>
    send(statement).finally(() => (inTransaction = false));

  async function inSchema(...query: Parameters<Query>): Promise<pg.QueryResult> {
    await begin("begin");
    const result = await send(...query).catch(async (error: unknown) => {
      await end("rollback");
      throw error;
    });
    await end("commit");
    return result;
  }

  return {
    query(query, values) {
      const text = typeof query === "string" ? query : query.text;
      if (/^(begin|start transaction)/i.test(text)) return begin(text);
      if (/^(commit|rollback)$/i.test(text)) return end(text);
      const needsSchema = schema && !inTransaction && !/^vacuum/i.test(text);
      return (needsSchema ? inSchema : send)(query, values);
    },
    // A cancellation that is still on its way would stop the next borrower's statement.
    release: () => client.release(broken ?? cancelled),
  };
}

export function postgresDialect(options: PoolOptions): Dialect {
  return new PostgresDialect({ pool: openPool(options) as unknown as PostgresPool });
}
