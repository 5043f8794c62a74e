import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";
import { isRunning, officeChild } from "../support/mcp.js";

async function homeWith(mcpServers: (home: string) => object) {
  const env = await freshEnv();
  writeFileSync(
    join(env.HRDESK_HOME, "hrdesk.json"),
    JSON.stringify({ mcpServers: mcpServers(env.HRDESK_HOME) }),
  );
  return env;
}

const SCRIPT = `
  import { createHelpdesk } from "hrdesk";
  const desk = await createHelpdesk();
  console.log((await desk.callTool("office__process")).pid);
  process.stdin.on("data", () => process.exit());
`;

test.each(["exit", "SIGINT", "SIGTERM", "SIGKILL"] as const)(
  "after %s, a stubborn server behind a launcher is gone",
  async (end) => {
    const { command, args, ...rest } = officeChild("--stubborn");
    const office = {
      ...rest,
      command: "sh",
      args: ["-c", '"$@"; true', "sh", command, ...args],
      trusted: true,
    };
    const parent = spawn(process.execPath, ["--input-type=module", "-e", SCRIPT], {
      env: await homeWith(() => ({ office })),
    });
    const pid = Number((await once(createInterface(parent.stdout), "line"))[0]);
    expect(isRunning(pid)).toBe(true);
    if (end === "exit") parent.stdin.write("\n");
    else parent.kill(end);
    await expect.poll(() => isRunning(pid), { timeout: 10_000 }).toBe(false);
  },
);

test("with a mute server, a command answers, ends and leaves nothing, and doctor names it", async () => {
  const sit = "require('fs').writeFileSync('pid', `${process.pid}`); setInterval(() => {}, 1000)";
  const env = await homeWith((cwd) => ({
    silent: { command: process.execPath, args: ["-e", sit], cwd },
  }));
  expect(await hrdesk(["ask", "How much earned leave do I have?"], env)).toMatchObject({
    stdout: expect.stringContaining("12 days"),
    code: 0,
  });
  expect(isRunning(Number(readFileSync(join(env.HRDESK_HOME, "pid"), "utf8")))).toBe(false);
  expect((await hrdesk(["doctor"], env)).stdout).toMatch(/silent.*startTimeoutMs/s);
});

test("a question that needs no server starts none and loads no MCP SDK", async () => {
  const env = await homeWith(() => ({ office: officeChild() }));
  await hrdesk(["tools"], env);
  expect(existsSync(join(env.HRDESK_HOME, "mcp-cache"))).toBe(true);
  const traced = { ...env, NODE_DEBUG: "esm,child_process" };
  const needless = await hrdesk(["ask", "How much earned leave do I have?"], traced);
  expect(needless.stdout).toContain("12 days");
  const signs = /@modelcontextprotocol|cli\/connection-|CHILD_PROCESS/;
  expect(signs.test(needless.stderr)).toBe(false);
  expect(signs.test((await hrdesk(["ask", "Is 2026-10-20 a working day?"], traced)).stderr)).toBe(
    true,
  );
});
