import { exec } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { spawnServer } from "../support/server.js";

/** The command that runs @modelcontextprotocol/conformance, which needs Node 22 or later. */
const conformance = process.env.TEST_MCP_CONFORMANCE;

/** The others call the suite's own sample tools, or test sessions or optional features that we do not announce. */
const SCENARIOS = [
  "server-initialize",
  "server-stateless",
  "ping",
  "logging-set-level",
  "completion-complete",
  "tools-list",
  "resources-list",
  "prompts-list",
  "sep-2164-resource-not-found",
  "dns-rebinding-protection",
  "caching",
  "http-header-validation",
];
/** For a stateless server these have nothing to check. */
const MAY_BE_EMPTY = ["server-session-lifecycle", "server-sse-multiple-streams"];
const NEEDS_SAMPLE_TOOL = [
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
];

test.skipIf(!conformance).each(["calendar", "hr"])("/mcp/%s conforms", async (name) => {
  const env = await freshEnv();
  const { url, stop } = await spawnServer(env);
  onTestFinished(async () => void (await stop()));
  const reports = join(env.HRDESK_HOME, "reports");
  await new Promise((resolve) =>
    exec(
      `${conformance} server --url ${url}/mcp/${name} --suite all -o "${reports}"`,
      { maxBuffer: 1e8 },
      resolve,
    ),
  );

  for (const scenario of [...SCENARIOS, ...MAY_BE_EMPTY]) {
    const folder = readdirSync(reports).find((one) => one.startsWith(`server-${scenario}-`))!;
    const checks: { id: string; status: string }[] = JSON.parse(
      readFileSync(join(reports, folder, "checks.json"), "utf8"),
    );
    const failed = checks.filter(
      ({ id, status }) => status === "FAILURE" && !NEEDS_SAMPLE_TOOL.includes(id),
    );
    expect(failed, scenario).toEqual([]);
    expect(
      MAY_BE_EMPTY.includes(scenario) || checks.some(({ status }) => status === "SUCCESS"),
      scenario,
    ).toBe(true);
  }
});
