import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { callerOf } from "../../src/hr/people/callers.js";
import { mcpHandler } from "../../src/server/site.js";
import { CLI, hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";
import type { Body } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

const REVISIONS = { "2025-11-25": "legacy", "2026-07-28": { pin: "2026-07-28" } } as const;
type Revision = keyof typeof REVISIONS;

/** The official client, which checks each result against the tool's output schema once it has listed. */
async function connect(revision: Revision, transport: Transport) {
  const client = new Client(
    { name: "test", version: "1" },
    { versionNegotiation: { mode: REVISIONS[revision] } },
  );
  await client.connect(transport);
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  const { tools } = await client.listTools();
  const call = async (name: string, args = {}, _meta?: Body): Promise<Body> => {
    const result = await client.callTool({ name, arguments: args, _meta });
    return result.isError ? JSON.parse((result.content[0] as Body).text) : result.structuredContent;
  };
  return { client, tools, call };
}

async function overHttp(revision: Revision, name: "calendar" | "hr", as: string) {
  const { core, toolbox } = await testToolbox();
  const [handle, user] = [mcpHandler(core, toolbox), await callerOf(core, as)];
  const fetch = (url: string | URL, init?: RequestInit) =>
    handle(name, new Request(url, init), user);
  return {
    core,
    ...(await connect(
      revision,
      new StreamableHTTPClientTransport(new URL("http://127.0.0.1/mcp"), { fetch }),
    )),
  };
}

const child = (env: Record<string, string>, ...args: string[]) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [CLI, "mcp", ...args],
    env,
    cwd: "/",
  });

describe.each(Object.keys(REVISIONS) as Revision[])("over HTTP on %s", (revision) => {
  test("the calendar is the signed-in person's, whoever the client claims to be", async () => {
    const { tools, call } = await overHttp(revision, "calendar", "E1042");
    expect(tools.map(({ name }) => name)).toEqual(["list_holidays", "is_working_day"]);
    expect(JSON.stringify(await call("list_holidays", { month: "10", year: 2026 }))).toContain(
      "Dussehra",
    );
    expect(
      await call("is_working_day", { day: "2026-10-20" }, { "hrdesk/caller": { id: "E2001" } }),
    ).toMatchObject({ working_day: false });
  });

  test("HR tools go through the pipeline", async () => {
    const { core, tools, call } = await overHttp(revision, "hr", "E1042");
    const named = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    expect([named.decide_leave, named.record_leave]).toEqual([undefined, undefined]);
    expect(named.change_leave.annotations?.readOnlyHint).toBe(false);
    expect(
      [named.get_payslip, named.raise_ticket].map((tool) => tool.annotations?.readOnlyHint),
    ).toEqual([true, false]);
    expect(tools.filter((tool) => !tool.outputSchema)).toEqual([]);
    const ticket = { category: "payroll", summary: "My allowance is missing" };
    expect(await call("raise_ticket", ticket)).toMatchObject({ duplicate: false });
    expect(await call("raise_ticket", ticket)).toMatchObject({ duplicate: true });
    expect(await call("get_holidays", { month: 13 })).toMatchObject({ code: "invalid_arguments" });
    expect(await call("list_ticket_queue")).toMatchObject({ code: "forbidden" });
    expect(await core.database.sql.selectFrom("audit").selectAll().execute()).toHaveLength(4);
  });

  test("policies are resources, and prompts are filled", async () => {
    const { client } = await overHttp(revision, "hr", "E1042");
    const { resources } = await client.listResources();
    expect(resources.length).toBeGreaterThan(0);
    expect(resources.filter(({ uri }) => !/^hrdesk:\/\/policies\/(all|IN)\//.test(uri))).toEqual(
      [],
    );
    for (const { uri } of resources) {
      expect((await client.readResource({ uri })).contents).toMatchObject([
        { text: expect.stringMatching(/^# /) },
      ]);
    }
    await expect(client.readResource({ uri: "hrdesk://policies/all/none.md" })).rejects.toThrow(
      /not found/i,
    );
    const { messages } = await client.getPrompt({
      name: "plan_leave",
      arguments: { when: "next week" },
    });
    expect(JSON.stringify(messages)).toContain("next week");
  });
});

test("each read that needs no argument fits its output schema", async () => {
  const { tools, call } = await overHttp("2026-07-28", "hr", "E9002");
  const reads = tools.filter(
    (tool) => tool.annotations?.readOnlyHint && !tool.inputSchema.required?.length,
  );
  expect(reads.length).toBeGreaterThan(8);
  for (const { name } of reads)
    expect([undefined, "not_found"], name).toContain((await call(name)).code);
});

test("hrdesk mcp hr works from any folder, and locks out a leaver at the next call", async () => {
  const { core, env } = await testToolbox();
  const { tools, call } = await connect("2025-11-25", child(env, "hr", "--as", "E1001"));
  expect(tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["decide_leave", "record_leave"]),
  );
  expect(await call("get_leave_balance")).toMatchObject({ ok: true });
  await core.database.sql
    .updateTable("employees")
    .set({ status: "left" })
    .where("id", "=", "E1001")
    .execute();
  expect(await call("get_leave_balance")).toMatchObject({ code: "forbidden" });
});

test("hrdesk mcp calendar answers for the person it was started as", async () => {
  const { call } = await connect(
    "2026-07-28",
    child(await freshEnv(), "calendar", "--as", "E2001"),
  );
  expect(
    await call("is_working_day", { day: "2026-10-20" }, { "hrdesk/caller": { id: "E1042" } }),
  ).toMatchObject({ working_day: true });
});

test("a server ends with its input, and does not start for an unknown person", async () => {
  const env = await freshEnv();
  expect(await hrdesk(["mcp", "calendar"], env)).toEqual({ stdout: "", stderr: "", code: 0 });
  expect(await hrdesk(["mcp", "hr", "--as", "nobody"], env)).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("nobody"),
    code: 1,
  });
});
