import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../../src/app/backup.js";
import { loadConfig } from "../../../src/app/config.js";
import { exportPerson } from "../../../src/app/erasure/export.js";
import { erasePerson } from "../../../src/app/erasure/index.js";
import { migration } from "../../../src/db/migrations.js";
import { TABLE_RULES } from "../../../src/hr/index.js";
import { migrations } from "../../../src/hr/migrations.js";
import { defineTool } from "../../../src/index.js";
import { stateOf } from "../../support/activity.js";
import { scriptedDesk } from "../../support/desk.js";
import { company, STAFF } from "../../support/erasure.js";
import { freshEnv } from "../../support/home.js";
import { calling, resultsIn } from "../../support/provider.js";
import { found, storedText } from "../../support/stored-text.js";
import { testToolbox } from "../../support/toolbox.js";

const RULES = {
  claims: {
    columns: { id: "reference", claimant: "owner", purpose: "words", approver_id: "person" },
  },
  claim_checks: { columns: { claim_id: "plain", claimant: "owner", checker: "person" } },
  // It has no owner and no primary key.
  claim_notices: { columns: { body: "text" } },
};

const CLAIMS = migration(
  "create table claims (id text primary key, claimant text, purpose text, approver_id text)",
  "create table claim_checks (claim_id text, claimant text, checker text, primary key (claim_id, checker))",
  "create table claim_notices (body text)",
);

const HERS = "A taxi home from the dialysis ward";
const ROWS = [
  `insert into claims values ('EXP-0001', '007', '${HERS}', 'A1'),
    ('EXP-0002', '7', 'Lunch with Zofia Quarrie', '007'), ('EXP-0003', '7', 'A new mouse', 'A1')`,
  "insert into claim_checks values ('EXP-0002', '7', '007'), ('EXP-0002', '7', 'C1')",
  "insert into claim_notices values ('Send receipts to zq@example.com'), ('Claim within a month')",
];

function addTo(list: object, entries: object) {
  Object.assign(list, entries);
  onTestFinished(() => Object.keys(entries).forEach((key) => Reflect.deleteProperty(list, key)));
}

test("with only its rules and a migration, a new capability is backed up, exported and erased", async () => {
  addTo(TABLE_RULES, RULES);
  addTo(migrations, { "999-claims": CLAIMS });
  const source = await company([...STAFF, "A1,Abe Novak,abe@example.com,M1,employee"]);
  const { database } = (await testToolbox({ env: source })).core;
  for (const statement of ROWS) await sql.raw(statement).execute(database.sql);

  const [env, file] = [await freshEnv(), join(source.HRDESK_HOME, "backup.gz")];
  await backUp(loadConfig({ env: source }), file);
  await restore(loadConfig({ env }), file);
  const { core } = await testToolbox({ env });
  const select = async (query: string) =>
    (await sql.raw<object>(`select ${query}`).execute(core.database.sql)).rows;
  expect((await exportPerson(core, "007", undefined)).claims).toEqual([
    { id: "EXP-0001", claimant: "007", purpose: HERS, approver_id: "A1" },
  ]);

  const listClaims = defineTool({
    name: "list_claims",
    description: "Lists expense claims.",
    input: { type: "object" },
    effect: "read",
    run: async () => ({
      claims: await select("id as reference, purpose, approver_id from claims"),
    }),
  });
  const { desk } = await scriptedDesk(
    (body) => {
      const asked = body.messages.findLast(({ role }) => role === "user").content;
      if (asked.startsWith("Is this allowed")) return { text: "Ask HR." };
      if (asked === "Thanks") return { text: "I hope the dialysis goes well." };
      return resultsIn(body).length === 0 ? calling("list_claims") : { text: "One is for a ride." };
    },
    { env, tools: [listClaims] },
  );
  for (const message of ["List the claims", "Thanks"])
    await desk.ask(message, { as: "A1", threadId: "listed" });
  await desk.ask(`Is this allowed? ${HERS}`, { as: "A1", threadId: "pasted" });
  const trace = /Zofia|Quarrie|zq@|dialysis|a ride|"007\\?"/;
  expect(JSON.stringify(await stateOf(desk, "listed"))).toMatch(/dialysis.*Zofia.*007/);

  await erasePerson(core, "007");
  expect(found(await storedText(env), trace)).toEqual([]);
  expect(await select("purpose, approver_id from claims order by id")).toEqual([
    { purpose: "Lunch with [erased]", approver_id: "erased" },
    { purpose: "A new mouse", approver_id: "A1" },
  ]);
  expect(await select("body from claim_notices order by body")).toEqual([
    { body: "Claim within a month" },
    { body: "Send receipts to [erased]" },
  ]);
  expect((await stateOf(desk, "listed")).messages.join()).toMatch(/Lunch with.*A new mouse/);
  expect((await stateOf(desk, "pasted")).messages[0]).toBe("human: Is this allowed? [erased]");

  await erasePerson(core, "C1");
  const erased = { checker: expect.stringMatching(/^erased/) };
  expect(await select("checker from claim_checks")).toEqual([erased, erased]);
});
