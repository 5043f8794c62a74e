import { type Expression, sql } from "kysely";
import type { Fields } from "../../common/json.js";
import type { Database } from "../../db/database.js";
import { type Content, NOBODY, type TableRule } from "../../db/personal-data.js";
import { TABLE_RULES } from "../../hr/index.js";

export interface Table extends TableRule {
  name: string;
  /** The column that says whose a row is, unless no row is anyone's. */
  owner: string | undefined;
}

export function allTables(): Table[] {
  return Object.entries<TableRule>(TABLE_RULES).map(([name, rule]) => ({
    ...rule,
    name,
    owner: columnsOf(rule, "owner")[0],
  }));
}

export function columnsOf({ columns }: TableRule, ...contents: Content[]): string[] {
  return Object.keys(columns).filter((column) => contents.some((one) => one === columns[column]));
}

export async function ownRows(
  database: Database,
  { name, owner }: Table,
  id: string,
): Promise<Fields[]> {
  if (!owner) return [];
  return database.anyTables.selectFrom(name).selectAll().where(owner, "=", id).execute();
}

/** Those who have seen a person's name on a row of their own: as their manager, say, or approver. */
export async function servedBy(database: Database, id: string): Promise<string[]> {
  const served = new Set<string>();
  for (const table of allTables()) {
    if (!table.owner) continue;
    const owners = database.anyTables.selectFrom(table.name).select(table.owner).distinct();
    for (const column of columnsOf(table, "person", "author")) {
      for (const row of await owners.where(column, "=", id).execute())
        served.add(String(row[table.owner]));
    }
  }
  return [...served];
}

/** Deletes a person's rows, and their id wherever it would pass to its next holder. Needs a transaction. */
export async function eraseRows(database: Database, id: string, caretaker: string): Promise<void> {
  const db = database.anyTables;
  for (const table of allTables()) {
    await table.beforeErase?.(database, id, caretaker);
    if (table.owner) await db.deleteFrom(table.name).where(table.owner, "=", id).execute();
    for (const column of columnsOf(table, "person", "author")) {
      // In a key, two erased people must stay distinct.
      const inKey = (await keyOf(database, table)).includes(column);
      await db
        .updateTable(table.name)
        .set({ [column]: inKey ? caretaker : NOBODY })
        .where(column, "=", id)
        .where(mayChange(table, column))
        .execute();
    }
  }
}

/** Passes each free text that holds one of `needles` through `rewrite`. */
export async function rewriteMentions(
  database: Database,
  needles: readonly string[],
  rewrite: (value: unknown, column: string, ownerId: string) => unknown,
): Promise<void> {
  const db = database.anyTables;
  // A wildcard in a needle only finds more.
  const patterns = needles.map((needle) => `%${needle.replaceAll("\\", "%")}%`);
  for (const table of allTables()) {
    for (const column of columnsOf(table, "words", "text", "json")) {
      const json = table.columns[column] === "json";
      const holds = patterns.map(
        (like) => sql<boolean>`lower(${sql.ref(column)}) like lower(${like})`,
      );
      const key = await keyOf(database, table);
      const rows = await db
        .selectFrom(table.name)
        .select([...new Set([column, table.owner ?? column, ...key])])
        .where(mayChange(table, column))
        .where((eb) => eb.or(holds))
        .execute();
      for (const row of rows) {
        const stored: unknown = json ? JSON.parse(String(row[column])) : row[column];
        const value = rewrite(stored, column, String(table.owner && row[table.owner]));
        const text = json ? JSON.stringify(value) : value;
        if (text === row[column]) continue;
        await db
          .updateTable(table.name)
          .set({ [column]: text })
          .where((eb) => eb.and(Object.fromEntries(key.map((name) => [name, row[name]]))))
          .execute();
      }
    }
  }
}

function mayChange({ onlyWhere }: Table, column: string): Expression<boolean> {
  return sql.raw(`(${onlyWhere?.[column] ?? "1 = 1"})`);
}

/** The columns that tell rows apart: the primary key's or, without one, all that are declared. */
async function keyOf({ location, sql: db }: Database, { name, columns }: Table): Promise<string[]> {
  const query =
    location.kind === "sqlite"
      ? sql<{ name: string }>`select name from pragma_table_info(${name}) where pk > 0`
      : sql<{ name: string }>`
          select attname as name from pg_index join pg_attribute on attrelid = indrelid
          where indrelid = ${name}::regclass and indisprimary and attnum = any(indkey)`;
  const { rows } = await query.execute(db);
  return rows.length > 0 ? rows.map((column) => column.name) : Object.keys(columns);
}
