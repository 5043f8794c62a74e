import { expect, test } from "vitest";
import { IMPORT_KINDS, importerOf } from "../../src/app/imports/index.js";
import { allRecords, Changes } from "../../src/import/changes.js";
import { BadRow } from "../../src/import/findings.js";
import { eachRow } from "../../src/import/importer.js";
import { readTables } from "../../src/import/read-tables.js";
import type { Layout } from "../../src/import/table.js";
import { tableImporter } from "../../src/import/table-importer.js";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";
import { company } from "./company.js";

const layout: Layout<"desk" | "floor"> = {
  aliases: { desk: "desk, desk no", floor: "floor, level" },
  keys: ["desk"],
  lacks: ({ fields }) => (!fields.desk ? "desk" : !fields.floor ? "floor" : undefined),
};

/** A kind that no capability has, kept in the table of settings. */
const desks = tableImporter({
  layout,
  async plan(job) {
    const stored = new Map((await allRecords(job, "settings")).map((row) => [row.name, row]));
    const changes = new Changes("settings", ["name"]);
    for (const table of await readTables(job, layout)) {
      await eachRow(job, table.rows, (row) => {
        const [name, value] = [`desk ${table.text(row, "desk")}`, table.text(row, "floor")];
        if (!value) throw new BadRow("The floor is missing.");
        changes.put({ name, value }, stored.get(name));
      });
    }
    return changes;
  },
});

async function withDesks() {
  const { core, rows } = await company();
  const importers = { desks, balances: await importerOf("balances") };
  const layouts = new Map(Object.entries(importers).map(([kind, one]) => [kind, one.layout!]));
  const audited: unknown[] = [];
  const load = (kind: keyof typeof importers, text: string, options = {}) =>
    importers[kind].run(
      { name: "file.csv", bytes: Buffer.from(text) },
      {
        kind,
        options,
        database: core.database,
        settings: core.config.settings,
        now: core.config.clock(),
        isUpload: false,
        layouts: async () => layouts,
        progress: () => {},
        audit: async (ok, facts) => void audited.push({ ok, ...facts }),
      },
    );
  const stored = async () =>
    (await rows("settings")).filter(({ name }) => name.startsWith("desk "));
  return { load, stored, audited };
}

test("a layout and a plan make an importer that writes a file whole or not at all", async () => {
  const { load, stored, audited } = await withDesks();
  const file = "Seating\n\nDesk No;Level\nA1;2\nA2;3";
  expect(await load("desks", file, { dryRun: true })).toMatchObject({ ok: true, written: false });
  expect(await load("desks", `${file}\nA3;`)).toMatchObject({
    ok: false,
    problems: [{ row: 6, message: "The floor is missing." }],
  });
  expect(await stored()).toEqual([]);

  await load("desks", file);
  await load("desks", "Desk,Floor\nA1,2\nA2,4");
  expect(await stored()).toEqual([
    { name: "desk A1", value: "2" },
    { name: "desk A2", value: "4" },
  ]);
  expect(audited).toMatchObject([
    { ok: false, problems: 1 },
    { ok: true, added: 2 },
    { ok: true, updated: 1, unchanged: 1 },
  ]);
});

test("a new kind and an old one each recognise the other's file", async () => {
  const { load } = await withDesks();
  expect(await load("balances", "Desk,Floor\nA1,2")).toMatchObject({
    problems: [{ message: "This looks like a file of desks, not balances. Import it as desks." }],
  });
  expect(await load("desks", "Employee ID,Leave Type,Balance\nE1042,Study,3")).toMatchObject({
    problems: [{ message: expect.stringContaining("a file of balances, not desks") }],
  });
});

test("the command offers the kinds that the capabilities declare, and no other", async () => {
  const { code, stderr } = await hrdesk(["import", "desks", "desks.csv"], await freshEnv());
  expect(IMPORT_KINDS).toEqual(expect.arrayContaining(["employees", "policies"]));
  expect(stderr).toContain(`Allowed choices are ${IMPORT_KINDS.join(", ")}.`);
  expect(code).toBe(1);
});

test("the help lists the kinds in the order in which a company loads them", async () => {
  const { stdout } = await hrdesk(["help", "import"], await freshEnv());
  expect(stdout).toMatch(/"employees",\s+"balances",\s+"payslips",\s+"holidays",\s+"policies"/);
});
