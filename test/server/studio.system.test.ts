import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../src/common/package-file.js";
import { STUDIO_ORIGINS } from "../../src/server/hosted/index.js";
import { spawnDevServer } from "../support/dev-server.js";
import { freshEnv } from "../support/home.js";
import type { Body } from "../support/provider.js";
import { clientOf, saying } from "../support/server.js";
import { all, lastText, useCompany } from "./contract/company.js";
import { showingTheDemo } from "./contract/demo.js";

const STUDIO = { origin: STUDIO_ORIGINS[0], "x-auth-scheme": "langsmith" };

describe("langgraphjs dev on the demo company", () => {
  const company = useCompany(spawnDevServer, freshEnv);
  showingTheDemo(company);

  test("Studio's page may call it", async () => {
    const { http } = JSON.parse(readFileSync(packageFile("langgraph.json"), "utf8"));
    expect(http.cors.allow_origins).toEqual(STUDIO_ORIGINS);
    for (const path of ["/ok", "/info", "/assistants/helpdesk/graph"]) {
      const { status, headers } = await fetch(company.url + path, { headers: STUDIO });
      expect([status, headers.get("access-control-allow-origin")], path).toEqual([
        200,
        STUDIO.origin,
      ]);
    }
  });

  test("Studio pauses, edits and continues a run", async () => {
    const { threads, runs } = clientOf(company.url, STUDIO);
    const { thread_id } = await threads.create();
    const parts = await all(
      runs.stream(thread_id, "helpdesk", {
        ...saying("one"),
        streamMode: ["debug"],
        interruptBefore: ["agent"],
      }),
    );
    expect(parts.map(({ event }) => event)).toContain("debug");
    const [{ id }] = ((await threads.getState(thread_id)).values as Body).messages;
    await threads.updateState(thread_id, {
      values: { messages: [{ id, type: "human", content: "two" }] },
      asNode: "prefetch",
    });
    expect(lastText(await runs.wait(thread_id, "helpdesk", { input: null }))).toBe("You said: two");
  });

  test("not even Studio may truncate or call a webhook", async () => {
    const { threads, runs } = clientOf(company.url, STUDIO);
    const { thread_id } = await threads.create();
    await expect(
      runs.wait(thread_id, "helpdesk", { ...saying("hi"), webhook: "/ok" }),
    ).rejects.toMatchObject({ status: 403 });
    const truncation = await fetch(`${company.url}/internal/truncate`, {
      method: "POST",
      headers: STUDIO,
      body: "{}",
    });
    expect(truncation.status).toBe(403);
  });
});

function descendants(root: number): { pid: number; command: string }[] {
  const rows = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], {
    encoding: "utf8",
  })
    .trim()
    .split("\n")
    .map((line) => /(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(line)!)
    .filter(([, , , state]) => !state.startsWith("Z"));
  const under = (parent: number): { pid: number; command: string }[] =>
    rows
      .filter(([, , ppid]) => Number(ppid) === parent)
      .flatMap(([, pid, , , command]) => [{ pid: Number(pid), command }, ...under(Number(pid))]);
  return under(root);
}

test("with no key it answers through MCP, and a reload leaves no child behind", async () => {
  const server = await spawnDevServer(await freshEnv(), { reload: true });
  onTestFinished(async () => void (await server.stop()));
  const { threads, runs } = clientOf(server.url, STUDIO);
  const { thread_id } = await threads.create();
  const question = "Is 2026-10-20 a working day? If not, how much earned leave do I have?";
  expect(lastText(await runs.wait(thread_id, "helpdesk", saying(question)))).toMatch(
    /Dussehra[^]*12/,
  );

  const before = descendants(server.pid);
  expect(before.map(({ command }) => command)).toContainEqual(
    expect.stringContaining("mcp calendar"),
  );
  utimesSync(server.config, new Date(), new Date());
  // An orphan would be the child of process 1.
  const left = () => descendants(1).filter(({ pid }) => before.some((old) => old.pid === pid));
  await vi.waitFor(() => expect(left()).toEqual([]), { timeout: 20_000, interval: 250 });
  await vi.waitFor(() => threads.get(thread_id), { timeout: 60_000, interval: 250 });
});

test("langgraphjs dockerfile names the graph, the sign-in and the site", () => {
  const folder = mkdtempSync(join(tmpdir(), "hrdesk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const cli = packageFile("node_modules/@langchain/langgraph-cli/dist/cli/cli.mjs");
  execFileSync(process.execPath, [cli, "dockerfile", join(folder, "Dockerfile")], {
    cwd: packageFile(),
    env: { PATH: process.env.PATH, LANGGRAPH_CLI_NO_ANALYTICS: "1" },
  });
  const dockerfile = readFileSync(join(folder, "Dockerfile"), "utf8");
  for (const part of [
    "graphs/helpdesk.ts:graph",
    "graphs/auth.ts:auth",
    "graphs/app.ts:app",
    '"disable_studio_auth":true',
  ]) {
    expect(dockerfile).toContain(part);
  }
});
