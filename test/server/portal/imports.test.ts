import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { companyEnv } from "../../support/server.js";
import { testPortal } from "./portal.js";

const BALANCES = "/import?kind=balances&name=leave.csv&year=2026";
const FILE = "Employee ID,Leave Type,Balance\nE1042,Study,3";

test("HR alone imports, only when asked to, and in their own name", async () => {
  const { api, json, audit } = await testPortal({ env: await companyEnv() });
  expect((await api("E1001", `${BALANCES}&dryRun=false`, FILE)).status).toBe(403);
  expect((await api("E9001", `${BALANCES}&yaer=2027`, FILE)).status).toBe(422);
  expect(await json("E9001", BALANCES, FILE)).toMatchObject({ ok: true, written: false });
  expect(await json("E9001", `${BALANCES}&dryRun=false`, FILE)).toMatchObject({
    written: true,
    counts: { added: 1 },
  });
  expect(await audit()).toMatchObject([
    { userId: "E9001", tool: "import_balances", args: { mode: "dry run" } },
    { userId: "E9001", tool: "import_balances", args: { added: 1 } },
  ]);
});

test("an upload adds people, but never moves a stored person's sign-in to another email", async () => {
  const { core, json, audit } = await testPortal({ env: await companyEnv() });
  const upload = (dryRun: boolean, ...rows: string[]) =>
    json(
      "E9001",
      `/import?kind=employees&name=people.csv&country=GB&dryRun=${dryRun}`,
      ["Employee ID,Name,Email", ...rows].join("\n"),
    );
  const hire = "E4001,New Hire,new@example.com";
  for (const dryRun of [true, false]) {
    expect(await upload(dryRun, hire, "E9002,Daniel Cho,helen2@example.com")).toMatchObject({
      ok: false,
      problems: [{ message: expect.stringContaining("E9002") }],
    });
  }
  expect(await upload(true, hire)).toMatchObject({ ok: true, written: false });
  expect(await core.people.byId("E4001")).toBeUndefined();
  expect(await core.people.byId("E9002")).toMatchObject({ email: "daniel@example.com" });

  expect(await upload(false, hire, "E9002,Daniel Cho,Daniel@Example.com")).toMatchObject({
    written: true,
  });
  expect((await audit()).map(({ outcome }) => outcome)).toEqual([
    "rejected",
    "rejected",
    "ok",
    "ok",
  ]);
});

test("a policy is imported and audited, and a file of another format is refused", async () => {
  const { api, json, audit } = await testPortal({ env: await companyEnv() });
  const path = "/import?kind=policies&dryRun=false&name=bikes";
  const policy = "# Bicycles\n\nBicycles are kept in the basement.";
  expect((await api("E9001", `${path}.exe`, policy)).status).toBe(422);
  expect(await json("E9001", `${path}.md`, policy)).toMatchObject({ added: ["bikes.md"] });
  expect((await audit()).map(({ tool, outcome }) => [tool, outcome])).toEqual([
    ["import_policies", "rejected"],
    ["import_policies", "ok"],
  ]);
});

test("the demo company checks a file and keeps nothing of it", async () => {
  const { core, api, json, audit } = await testPortal();
  expect(await json("E9001", BALANCES, FILE)).toMatchObject({ ok: true, written: false });
  expect((await api("E9001", `${BALANCES}&dryRun=false`, FILE)).status).toBe(403);
  expect(await audit()).toEqual([]);
  expect(existsSync(join(core.config.home, "hrdesk.sqlite"))).toBe(false);
});
