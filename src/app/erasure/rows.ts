import { sql } from "kysely";
import type { Fields } from "../../common/json.js";
import type { Database } from "../../db/database.js";
import type { AnyTables } from "../../db/tables.js";
import { TABLE_RULES } from "../../hr/index.js";
import { forgetFormerNames } from "../../hr/people/store.js";

const OWNED = Object.entries(TABLE_RULES).flatMap(([table, { owner }]) =>
  owner ? [{ table, column: owner }] : [],
);
/** Stands where an erased person's id stood. */
const NOBODY = "erased";
const NOT_FOR_EXPORT = new Set(["credentials", "ledger", "runs", "threads"]);

/** One person's rows by table, less secrets and bookkeeping. */
export async function rowsOf(
  database: Database,
  employeeId: string,
): Promise<Record<string, Fields[]>> {
  const db = database.sql as unknown as AnyTables;
  const rows: Record<string, Fields[]> = {};
  for (const { table, column } of OWNED.filter(({ table }) => !NOT_FOR_EXPORT.has(table))) {
    rows[table] = await db.selectFrom(table).selectAll().where(column, "=", employeeId).execute();
  }
  return rows;
}

/** Holds their cases until the transaction ends, so that no reply reopens one meanwhile. */
export async function hasOpenCase(database: Database, employeeId: string): Promise<boolean> {
  const cases = database.sql.selectFrom("cases").select("id").where("employee_id", "=", employeeId);
  for (const { id } of await cases.execute()) await database.lock(`cases:${id}`);
  return (await cases.where("status", "!=", "closed").executeTakeFirst()) !== undefined;
}

/**
 * Deletes a person's rows, and their id wherever it would pass to its next holder. Their audit records
 * stay, with no name and no arguments. Their threads pass to `caretaker`, to be deleted one by one.
 */
export function eraseRows(database: Database, id: string, caretaker: string): Promise<void> {
  return database.transaction(
    async () => {
      const db = database.sql;
      await db
        .updateTable("audit")
        .set({ user_id: NOBODY, args: "{}", request_id: null })
        .where("user_id", "=", id)
        .execute();
      await db
        .updateTable("employees")
        .set({ manager_id: null })
        .where("manager_id", "=", id)
        .execute();
      await db
        .updateTable("leave_requests")
        .set({ decided_by: NOBODY })
        .where("decided_by", "=", id)
        .execute();
      for (const table of ["ticket_messages", "case_messages"] as const)
        await db
          .updateTable(table)
          .set({ author_id: NOBODY })
          .where("author_id", "=", id)
          .execute();
      // Being left out of a case stays, or importing them again could open a case about them to them.
      // A reader's row is kept, as nobody's: a case with no rows at all would go to every handler.
      await db
        .updateTable("case_readers")
        .set({ handler_id: caretaker })
        .where("handler_id", "=", id)
        .where("access", "=", "reader")
        .execute();
      for (const { table, column } of OWNED.filter(
        ({ table }) => table !== "threads" && table !== "runs",
      ))
        await sql`delete from ${sql.table(table)} where ${sql.ref(column)} = ${id}`.execute(db);
      await forgetFormerNames(database, id);

      // These come last: on SQLite, every chat waits from here to the commit.
      await db
        .updateTable("threads")
        .set({ owner_id: caretaker })
        .where("owner_id", "=", id)
        .execute();
      await db.deleteFrom("runs").where("employee_id", "=", id).execute();
      // A key ends in ":<id>". Another's that does so too merely starts its count afresh.
      await db
        .deleteFrom("rate_limits")
        .where(sql<string>`substr(key, length(key) - length(${id}))`, "=", `:${id}`)
        .execute();
    },
    { patient: true },
  );
}
