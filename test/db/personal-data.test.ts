import { sql } from "kysely";
import { expect, test } from "vitest";
import { allTables, columnsOf } from "../../src/app/erasure/rows.js";
import { tableNames } from "../../src/db/backup.js";
import { agentMigrations, migration } from "../../src/db/migrations.js";
import { openDatabase } from "../../src/db/open.js";
import { sharedTables } from "../../src/db/personal-data.js";
import { migrations } from "../../src/hr/migrations.js";
import { freshEnv } from "../support/home.js";

async function migrated(list: typeof migrations) {
  const folder = (await freshEnv()).HRDESK_HOME;
  const database = await openDatabase({ kind: "sqlite", folder }, list);
  const { rows } = await sql<{ owner: string; name: string }>`
    select list.name as owner, info.name from pragma_table_list list, pragma_table_info(list.name) info
    where list.name not like 'sqlite%' and list.name != 'migrations'`
    .execute(database.sql)
    .finally(() => database.close());
  return {
    tables: [...new Set(rows.map(({ owner }) => owner))].sort(),
    columns: rows.map(({ owner, name }) => `${owner}.${name}`),
    backedUp: tableNames(database).sort(),
  };
}

test("every migrated table is backed up and has a rule, whose columns exist", async () => {
  const { tables, columns, backedUp } = await migrated(migrations);
  expect(backedUp).toEqual(tables);
  expect(
    allTables()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(tables);
  const declared = allTables().flatMap(({ name, columns, period = [] }) =>
    [...Object.keys(columns), ...period].map((column) => `${name}.${column}`),
  );
  expect(declared.filter((column) => !columns.includes(column))).toEqual([]);
});

test("a table that holds a person's words or references says whose each row is, once", () => {
  const personal = allTables().filter(
    (table) => columnsOf(table, "owner", "reference", "words", "author").length > 0,
  );
  expect(personal.filter((table) => columnsOf(table, "owner").length !== 1)).toEqual([]);
});

test("an agent with no capabilities has the shared tables, and no others", async () => {
  expect((await migrated(agentMigrations)).tables).toEqual(Object.keys(sharedTables).sort());
});

test("a table is backed up however its statement is spelt", async () => {
  const spelt = migration(
    'CREATE TABLE IF NOT EXISTS "a" (id text)',
    "\n create  table b(id text)",
  );
  expect((await migrated({ spelt })).backedUp).toEqual(["a", "b"]);
});
