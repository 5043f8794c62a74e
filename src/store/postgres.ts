import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

export function openPool(url: string, schema?: string): pg.Pool {
  const types = new pg.TypeOverrides();
  // Money in minor units and epoch milliseconds both fit a number.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    connectionTimeoutMillis: 10_000,
    allowExitOnIdle: true,
    ...(schema && { options: `-c search_path=${schema}` }),
  });
  // A connection that drops, idle or in use, is replaced; unheard, its error would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return pool;
}

export async function postgresDialect({
  url,
  schema,
}: {
  url: string;
  schema?: string;
}): Promise<Dialect> {
  const pool = openPool(url, schema);
  if (schema) {
    await pool.query(
      `select pg_advisory_xact_lock(0); create schema if not exists ${pg.escapeIdentifier(schema)}`,
    );
  }
  return new PostgresDialect({ pool });
}
