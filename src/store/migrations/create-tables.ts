import { type Migration, sql } from "kysely";

/**
 * A migration of statements that SQLite and PostgreSQL both accept. Keep to text, integer and
 * bigint columns, with no foreign keys or generated ids, so that a backup moves between the two.
 */
export function createTables(...statements: string[]): Migration {
  return {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}
