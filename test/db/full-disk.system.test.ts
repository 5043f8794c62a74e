import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { CLI, hrdesk } from "../support/cli.js";
import { importedEnv } from "../support/company.js";
import { bearer } from "../support/server.js";

/** A limit on the size of files stands in for a full disk, which only root could set up. */
const cramped = (...args: string[]) => [
  "-c",
  'ulimit -f 200; exec "$@"',
  "bash",
  process.execPath,
  CLI,
  ...args,
];

test("on a full disk, a request, /ready, doctor and an import each name the cause", async () => {
  const env = await importedEnv();
  const headers = bearer((await hrdesk(["token", "--as", "007"], env)).stdout.trim());
  const staff = join(env.HRDESK_HOME, "staff.csv");
  const rows = Array.from({ length: 20_000 }, (_, n) => `N${n},Person ${n},n${n}@example.com`);
  writeFileSync(staff, ["Employee ID,Name,Email", ...rows].join("\n"));
  const run = (...args: string[]) => spawnSync("bash", cramped(...args), { env, encoding: "utf8" });

  const imported = run("import", "employees", staff);
  expect([imported.status, imported.stderr]).toEqual([1, expect.stringContaining("disk is full")]);
  expect(imported.stderr).not.toMatch(/^\s+at /m);

  const server = spawn("bash", cramped("serve", "--port", "0"), { env });
  onTestFinished(() => void server.kill("SIGKILL"));
  const [url] = /http:\S+/.exec((await once(createInterface(server.stdout), "line"))[0])!;
  const create = () => fetch(`${url}/threads`, { method: "POST", headers });
  await expect
    .poll(async () => (await create()).status, { interval: 1, timeout: 30_000 })
    .toBe(503);
  await expect.poll(async () => (await fetch(`${url}/ready`)).status, { interval: 1 }).toBe(503);
  for (const response of [await create(), await fetch(`${url}/ready`)])
    expect((await response.json()).message).toContain("disk is full");
  expect(run("doctor")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("disk is full"),
  });

  expect((await hrdesk(["import", "employees", staff], env)).stdout).toContain("20000 added");
});
