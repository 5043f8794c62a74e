import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backUp, restore } from "../../src/app/backup.js";
import { loadConfig } from "../../src/app/config.js";
import { approveWaiting, leaveTraces, stateOf } from "../support/activity.js";
import { hrdesk } from "../support/cli.js";
import { testDesk } from "../support/desk.js";
import { freshEnv, freshPostgres } from "../support/home.js";
import { companyEnv } from "../support/server.js";

const envOn = async (kind: string) => ({
  ...(await freshEnv()),
  DATABASE_URL: kind === "PostgreSQL" ? await freshPostgres() : "",
});
const ROUTES = process.env.TEST_ON_POSTGRES
  ? [
      ["SQLite", "PostgreSQL"],
      ["PostgreSQL", "SQLite"],
      ["PostgreSQL", "PostgreSQL"],
    ]
  : [["SQLite", "SQLite"]];

test.each(ROUTES)("a backup taken under load from %s restores whole into %s", async (from, to) => {
  const source = await envOn(from);
  const desk = await testDesk({ env: source });
  await leaveTraces(desk);
  const file = join(source.HRDESK_HOME, "backup.gz");

  let backingUp = true;
  const load = ["E1043", "E2001", "E3001"].map(async (as) => {
    for (let n = 0; n < 25 && backingUp; n++) {
      const { threadId, pending } = await desk.ask(
        `Raise a ticket: the lamp at desk ${n} is broken`,
        { as, threadId: as },
      );
      await desk.resume({ as, threadId, decisions: { [pending[0].id]: "approve" } });
    }
  });
  expect((await hrdesk(["backup", file], source)).stdout).toMatch(/^Wrote/);
  backingUp = false;
  await Promise.all(load);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const target = await envOn(to);
  await restore(loadConfig({ env: target }), file);
  const restored = await testDesk({ env: target });
  for (const thread of ["long", "waiting"])
    expect(await stateOf(restored, thread)).toEqual(await stateOf(desk, thread));
  for (const tool of [
    "list_tickets",
    "get_cases",
    "get_my_profile",
    "list_leave_requests",
    "get_payslip",
  ]) {
    expect(await restored.callTool(tool)).toEqual(await desk.callTool(tool));
  }
  for (const as of ["E1043", "E2001", "E3001"]) {
    const told = (await stateOf(restored, as)).messages
      .join()
      .match(/HR-\d+/g)
      ?.at(-1);
    if (told)
      expect(await restored.callTool("get_ticket", { ticket_id: told }, { as })).toMatchObject({
        ok: true,
      });
    expect((await restored.ask("hello", { as, threadId: as })).answer).not.toBe("");
  }
  expect((await approveWaiting(restored)).calls.at(-1)?.result).toMatchObject({
    ok: true,
    days: 2,
  });
});

test("a restore never overwrites a company, a backup never overwrites a file, and damage changes nothing", async () => {
  const env = await companyEnv();
  writeFileSync(join(env.HRDESK_HOME, "hrdesk.json"), '{ "company": { "name": "Example" } }');
  const config = loadConfig({ env });
  const file = join(env.HRDESK_HOME, "backup.gz");
  await backUp(config, file);
  await expect(backUp(config, file)).rejects.toThrow("already exists");
  await expect(restore(config, file)).rejects.toThrow("already holds data");

  const target = await freshEnv();
  for (const bytes of [readFileSync(file).subarray(0, -9), Buffer.from("not a backup")]) {
    writeFileSync(`${file}.bad`, bytes);
    await expect(restore(loadConfig({ env: target }), `${file}.bad`)).rejects.toThrow(
      "not a whole hrdesk backup",
    );
  }
  expect(existsSync(join(target.HRDESK_HOME, "hrdesk.json"))).toBe(false);
  expect(await restore(loadConfig({ env: target }), file)).toMatchObject({ demo: false, rows: 7 });
  expect(loadConfig({ env: target }).settings.company.name).toBe("Example");
});
