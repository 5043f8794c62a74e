import { sql } from "kysely";
import type { Fields } from "../../common/json.js";
import type { Database } from "../../db/database.js";
import type { AnyTables, Tables } from "../../db/tables.js";
import { TABLE_RULES } from "../../hr/index.js";

/** A column in which one person's row may name another. */
export interface Place {
  table: keyof Tables;
  column: string;
  key: string[];
  json?: true;
  only?: string;
}

// An open case stays as it was written: a name in it may be what is being looked into.
const PLACES: Place[] = [
  { table: "leave_requests", column: "note", key: ["id"] },
  { table: "leave_requests", column: "decision_note", key: ["id"] },
  { table: "tickets", column: "summary", key: ["id"] },
  { table: "tickets", column: "conversation", key: ["id"] },
  { table: "ticket_messages", column: "text", key: ["ticket_id", "position"] },
  { table: "cases", column: "summary", key: ["id"], only: "status = 'closed'" },
  {
    table: "case_messages",
    column: "text",
    key: ["ticket_id", "position"],
    only: "ticket_id in (select id from cases where status = 'closed')",
  },
  { table: "preferences", column: "value", key: ["employee_id", "name"] },
  { table: "ledger", column: "result", key: ["key"], json: true },
  { table: "audit", column: "args", key: ["id"], json: true },
];

/** Passes each value that holds one of `needles` through `rewrite`, as the field `{ [column]: value }`. */
export async function rewriteMentions(
  database: Database,
  needles: readonly string[],
  rewrite: (field: Fields, ownerId: string) => Fields,
): Promise<void> {
  const db = database.sql as unknown as AnyTables;
  for (const { table, column, key, json, only = "1 = 1" } of PLACES) {
    const holds = needles.map(
      // A wildcard in a needle only finds more.
      (needle) =>
        sql<boolean>`lower(${sql.ref(column)}) like lower(${`%${needle.replaceAll("\\", "%")}%`})`,
    );
    const rows = await db
      .selectFrom(table as string)
      .select([...key, `${column} as stored`, `${TABLE_RULES[table].owner} as owner`])
      .where(sql.raw<boolean>(only))
      .where((eb) => eb.or(holds))
      .execute();
    for (const { stored, owner, ...row } of rows as Fields[]) {
      const value = rewrite(
        { [column]: json ? JSON.parse(String(stored)) : stored },
        String(owner),
      )[column];
      const text = json ? JSON.stringify(value) : value;
      if (text === stored) continue;
      await db
        .updateTable(table as string)
        .set({ [column]: text })
        .where((eb) => eb.and(row))
        .execute();
    }
  }
}
