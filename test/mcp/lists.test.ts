import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Toolbox } from "../../src/app/toolbox.js";
import { scriptedDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { officeChild, startOffice } from "../support/mcp.js";
import { type Body, calling } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

const aliases = async ({ mcp }: Toolbox) => (await mcp.tools()).map((tool) => tool.alias);
const healthOf = async ({ mcp }: Toolbox) =>
  (await mcp.health()).find(({ name }) => name === "office");
const NO_CALENDAR = { "company-calendar": { disabled: true } };

function skipAhead(ms: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** A home whose cache holds the office's list. */
async function listedOnce() {
  const { office, entry } = await startOffice();
  const options = { env: await freshEnv(), mcpServers: { office: entry } };
  const first = await testToolbox(options);
  await first.toolbox.mcp.tools();
  await first.core.close();
  office.requests.length = 0;
  return { office, options };
}

test("a cached list needs no connection, and stays the same array", async () => {
  const { office, options } = await listedOnce();
  const { toolbox, call } = await testToolbox(options);
  const tools = await toolbox.mcp.tools();
  expect(await aliases(toolbox)).toContain("book_desk");
  expect(office.requests).toEqual([]);
  await call("E1042", "count_bookings");
  expect(await toolbox.mcp.tools()).toBe(tools);
});

test("a stale cache is used at once, and renewed even by a short command", async () => {
  const { office, options } = await listedOnce();
  office.extraTools.push("added");
  skipAhead(3_600_000);
  const short = await testToolbox(options);
  expect(await aliases(short.toolbox)).not.toContain("added");
  await short.core.close();
  expect(await aliases((await testToolbox(options)).toolbox)).toContain("added");
});

test("a damaged cache, or other settings, mean asking the server", async () => {
  const { office, options } = await listedOnce();
  office.extraTools.push("added");
  const changed = { office: { ...options.mcpServers.office, headers: { tenant: "b" } } };
  expect(await aliases((await testToolbox({ ...options, mcpServers: changed })).toolbox)).toContain(
    "added",
  );
  const folder = join(options.env.HRDESK_HOME, "mcp-cache");
  for (const file of readdirSync(folder)) writeFileSync(join(folder, file), '{"at":1,"tools":[3');
  expect(await aliases((await testToolbox(options)).toolbox)).toContain("added");
});

test("a cached read that has become a write does not run unconfirmed", async () => {
  const { office, options } = await listedOnce();
  office.countWrites = true;
  const { toolbox, call } = await testToolbox(options);
  expect(await call("E1042", "count_bookings")).toMatchObject({ code: "rejected" });
  expect((await toolbox.mcp.tools()).find(({ alias }) => alias === "count_bookings")?.effect).toBe(
    "write",
  );
});

test("the next turn sees a list whose change was announced", async () => {
  const script = [calling("office__grow"), { text: "Grown." }];
  const { desk, provider } = await scriptedDesk(script, {
    mcpServers: { office: { ...officeChild(), trusted: true, tools: ["grow", "grown"] } },
  });
  const offered = () => provider.requests.at(-1).tools.map((tool: Body) => tool.function.name);
  const { threadId } = await desk.ask("office grow");
  await desk.ask("office grown", { threadId });
  expect(offered()).toContain("office__grown");
});

test("a change that is not announced is found, and unchanged tools stay the same objects", async () => {
  const { office, entry } = await startOffice();
  const { toolbox } = await testToolbox({ mcpServers: { office: entry } });
  const before = await toolbox.mcp.tools();
  office.extraTools.push("added");
  skipAhead(6000);
  await expect.poll(() => aliases(toolbox), { timeout: 5000 }).toContain("added");
  const after = await toolbox.mcp.tools();
  expect(before.filter((tool) => !after.includes(tool))).toEqual([]);
});

test("a missing server spoils nothing, is named by the health check, and is tried again", async () => {
  const env = await freshEnv();
  const cwd = join(env.HRDESK_HOME, "not-yet");
  const { toolbox, call } = await testToolbox({
    env,
    mcpServers: { ...NO_CALENDAR, office: { ...officeChild(), cwd } },
  });
  expect(await aliases(toolbox)).toEqual([]);
  expect(await call("E1042", "get_my_profile")).toMatchObject({ ok: true });
  expect(await healthOf(toolbox)).toMatchObject({
    up: false,
    problems: [expect.stringMatching(/^mcpServers.office: .*"cwd"/)],
  });
  mkdirSync(cwd);
  skipAhead(3000);
  await expect.poll(() => aliases(toolbox), { timeout: 20_000 }).toContain("book_desk");
});

test("a mute server is waited for once, not at every step", async () => {
  const { office, options } = await listedOnce();
  office.mute = true;
  const mcpServers = {
    ...NO_CALENDAR,
    office: { ...options.mcpServers.office, startTimeoutMs: 200 },
  };
  const cached = await testToolbox({ ...options, mcpServers });
  expect(await cached.call("E1042", "count_bookings")).toMatchObject({ code: "unavailable" });
  expect(await cached.call("E1042", "book_desk", { desk: 1 })).toMatchObject({
    code: "unavailable",
  });
  expect(office.requests).toHaveLength(1);
  expect((await healthOf(cached.toolbox))?.problems).toEqual([
    expect.stringContaining("startTimeoutMs"),
  ]);

  rmSync(join(options.env.HRDESK_HOME, "mcp-cache"), { recursive: true });
  const { toolbox } = await testToolbox({ ...options, mcpServers });
  await toolbox.mcp.tools();
  expect(
    await Promise.race([
      toolbox.mcp.tools(),
      new Promise((resolve) => setImmediate(resolve, "waiting")),
    ]),
  ).toEqual([]);
});

test("names are legal, distinct and stable, and each server gets its own back", async () => {
  const { office, entry } = await startOffice();
  const awkward = [
    "files.read",
    "files_read",
    "b__c",
    "c",
    `${"x".repeat(70)}1`,
    `${"x".repeat(70)}2`,
  ];
  office.extraTools.push(...awkward);
  const server = { ...entry, tools: awkward };
  const options = { mcpServers: { ...NO_CALENDAR, a: server, a__b: server, "3rd floor": server } };
  const { toolbox, call } = await testToolbox(options);
  const tools = await toolbox.mcp.tools();
  const names = tools.map(({ name }) => name);
  expect(new Set(names).size).toBe(18);
  for (const { name, alias } of tools) {
    expect(name).toMatch(/^[a-zA-Z_][\w-]{0,63}$/);
    expect(await call("E1042", name)).toEqual({ ok: true, text: alias });
  }
  expect((await (await testToolbox(options)).toolbox.mcp.tools()).map(({ name }) => name)).toEqual(
    names,
  );
});

test("the health check names what was asked for and is not offered", async () => {
  const { entry } = await startOffice();
  const office = { ...entry, allowedTools: ["whoami", "whoarewe"], autoApprove: [] };
  const { toolbox } = await testToolbox({ mcpServers: { ...NO_CALENDAR, office } });
  expect(await healthOf(toolbox)).toMatchObject({
    up: true,
    tools: 1,
    problems: [expect.stringContaining("whoarewe"), expect.stringContaining("autoApprove")],
  });
});

test("a name that the cached list lacks is looked for on its server", async () => {
  const { office, options } = await listedOnce();
  office.extraTools.push("added");
  const { toolbox } = await testToolbox(options);
  await toolbox.mcp.tools("office__book_desk");
  expect(office.requests).toEqual([]);
  expect((await toolbox.mcp.tools("office__added")).map(({ name }) => name)).toContain(
    "office__added",
  );
});

test("a malformed tool is mended or named, and the others work", async () => {
  const env = await freshEnv();
  const file = join(env.HRDESK_HOME, "tools.jsonl");
  const tools = [
    { name: "untyped", inputSchema: {} },
    { name: "pythonic", inputSchema: { properties: { a: { pattern: "(?P<a>x)" } } } },
    { name: "broken", inputSchema: { type: "string" } },
    { name: "untyped", inputSchema: {} },
  ];
  writeFileSync(file, tools.map((tool) => JSON.stringify(tool)).join("\n"));
  const office = { ...officeChild(), args: ["test/fixtures/mcp/catalogue-server.js", file] };
  const { toolbox, call } = await testToolbox({ env, mcpServers: { ...NO_CALENDAR, office } });
  expect(await call("E1042", "untyped")).toMatchObject({ received: "untyped" });
  expect(await call("E1042", "pythonic", { a: "x" })).toMatchObject({ received: "pythonic" });
  expect((await healthOf(toolbox))?.problems).toEqual([
    expect.stringContaining("broken is left out: inputSchema.type"),
    expect.stringContaining("untyped is left out: it is listed a second time"),
  ]);
});
