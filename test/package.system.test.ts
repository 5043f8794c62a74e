import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshEnv } from "./support/home.js";

const SQLITE_BUILD = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";

test("the packed tarball answers, exits by itself, leaves no child, and has types", async () => {
  const env = await freshEnv();
  const project = join(env.HRDESK_HOME, "project");
  mkdirSync(project);
  const run = (command: string, args: string[], cwd = project) =>
    execFileSync(command, args, { cwd, encoding: "utf8" });
  run(process.execPath, ["scripts/build.js", "types"], ".");
  const tarball = run(
    "npm",
    ["pack", "--ignore-scripts", "--silent", "--pack-destination", project],
    ".",
  ).trim();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  // Compiling SQLite again would take minutes and test nothing of ours.
  run("npm", ["install", "--ignore-scripts", "--prefer-offline", `./${tarball}`]);
  cpSync(SQLITE_BUILD, join(project, SQLITE_BUILD));

  const question = "Is 2026-10-20 a working day? If not, how much earned leave do I have?";
  const { stdout, status } = spawnSync("node_modules/.bin/hrdesk", ["ask", question], {
    cwd: project,
    env,
    encoding: "utf8",
    timeout: 30_000,
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Dussehra.*12 days/s)]);
  expect(run("ps", ["-eo", "args"])).not.toContain(`${project}/node_modules`);

  writeFileSync(join(project, "use.ts"), readFileSync("examples/own-tool.js"));
  const tsc = join(process.cwd(), "node_modules/typescript/bin/tsc");
  expect(
    run(process.execPath, [
      tsc,
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "--target",
      "es2023",
      "use.ts",
    ]),
  ).toBe("");
});
