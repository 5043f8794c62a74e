import { expect, onTestFinished, test } from "vitest";
import { serverSettings } from "../../src/app/access/settings.js";
import { serve } from "../../src/server/serve.js";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";
import { type Body, calling, startProvider } from "../support/provider.js";
import {
  bearer,
  clientOf,
  companyEnv,
  deciding,
  saying,
  spawnServer,
  testServer,
} from "../support/server.js";
import { testToolbox } from "../support/toolbox.js";
import { all, lastText, lastValues, script, scriptedBy, SLOW_ANSWER } from "./contract/company.js";
import { statusAtHost } from "./contract/demo.js";

async function scriptedEnv(
  replies: Parameters<typeof startProvider>[0] = script,
  install = freshEnv,
) {
  const provider = await startProvider(replies);
  onTestFinished(provider.close);
  return scriptedBy(provider, install);
}

const fresh = { ifNotExists: "create" } as const;

test("SIGTERM lets an answer finish, and the log holds no token, question or name", async () => {
  const env = { ...(await scriptedEnv(script, companyEnv)), HRDESK_LOG: "info" };
  const token = (await hrdesk(["token", "--as", "E1042"], env)).stdout.trim();
  const server = await spawnServer(env);
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  const { runs } = clientOf(server.url, bearer(token));
  await runs.wait("secret-thread", "helpdesk", { ...saying("who"), ...fresh });
  const stream = runs.stream("secret-thread", "helpdesk", saying("slow"));
  await stream.next();

  const [parts, [code]] = await Promise.all([all(stream), server.stop()]);
  expect([lastText(lastValues(parts)), code]).toEqual([SLOW_ANSWER, 0]);
  const log = server.output.join("");
  expect(log).toContain('"route":"/threads/:id/runs/wait","status":200');
  expect(log).not.toMatch(new RegExp(`${token}|secret-thread|slow|Priya|E1042`));
});

test("metrics count turns, tokens and tools, but no concern and no invented name", async () => {
  const calls = [{ name: "get_my_profile" }, { name: "salary_of_priya" }, { name: "get_cases" }];
  const { url } = await testServer({ env: await scriptedEnv([{ calls }, { text: "Done." }]) });
  await clientOf(url).runs.wait("t", "helpdesk", { ...saying("hello"), ...fresh });
  const metrics = await (await fetch(`${url}/metrics`)).text();
  for (const line of [
    'hrdesk_turns_total{model="provider"} 1',
    "hrdesk_turn_seconds_count 1",
    'hrdesk_model_tokens_total{direction="output"} 20',
    'hrdesk_tool_calls_total{tool="get_my_profile",outcome="ok"} 1',
    'hrdesk_tool_calls_total{tool="unknown",outcome="unknown_tool"} 1',
    'hrdesk_http_requests_total{route="/threads/:id/runs/wait",status="200"} 1',
    "hrdesk_runs_active 0",
  ]) {
    expect(metrics).toContain(line);
  }
  expect(metrics).not.toMatch(/priya|get_cases/);
});

test("metrics are for this machine, or for whoever has their token", async () => {
  const statusOf = async (url: string, headers = {}) =>
    (await fetch(`${url}/metrics`, { headers })).status;
  const local = await testServer();
  expect(await statusOf(local.url, { "x-forwarded-for": "192.0.2.1" })).toBe(401);
  expect(await statusAtHost(`${local.url}/metrics`, "hr.example.com")).toBe(401);
  const token = "sixteen-characters";
  const guarded = await testServer({ env: await freshEnv({ HRDESK_METRICS_TOKEN: token }) });
  expect([await statusOf(guarded.url), await statusOf(guarded.url, bearer(token))]).toEqual([
    401, 200,
  ]);
});

test("without its database it is alive, not ready, and tells a client nothing of why", async () => {
  const { url, core } = await testServer();
  expect((await fetch(`${url}/ready`)).status).toBe(200);
  await core.database.sql.schema.dropTable("employees").execute();
  expect([(await fetch(`${url}/ok`)).status, (await fetch(`${url}/ready`)).status]).toEqual([
    200, 503,
  ]);
  expect(await (await fetch(`${url}/threads`, { method: "POST" })).json()).toEqual({
    message: "Something went wrong on our side.",
  });
});

test("the demo company is not served on a network, nor anything on a port in use", async () => {
  const { core, toolbox } = await testToolbox();
  await expect(serve(core, toolbox, { host: "0.0.0.0", port: 0 })).rejects.toThrow(
    "localhost only",
  );
  const port = Number(new URL((await testServer()).url).port);
  await expect(serve(core, toolbox, { host: "127.0.0.1", port })).rejects.toThrow("--port");
});

test.each([
  [
    { HRDESK_OIDC_ISSUER: "http://login.example.com", HRDESK_OIDC_CLIENT_ID: "a" },
    "must use https",
  ],
  [{ HRDESK_OIDC_CLIENT_ID: "a" }, "must be set together"],
  [{ HRDESK_PUBLIC_URL: "hr.example.com" }, "HRDESK_PUBLIC_URL"],
  [{ HRDESK_PUBLIC_URL: "https://example.com/hr" }, "must have no path"],
  [{ HRDESK_ALLOWED_ORIGINS: "*" }, "HRDESK_ALLOWED_ORIGINS"],
  [{ HRDESK_RATE_LIMIT: "lots" }, "HRDESK_RATE_LIMIT"],
])("the settings %o are refused by name", (env, message) => {
  expect(() => serverSettings(env)).toThrow(message);
});

test("bad requests get a reason, and never a 500", async () => {
  const { url } = await testServer();
  await clientOf(url).threads.create({ threadId: "t" });
  const run = (fields: object) =>
    JSON.stringify({ assistant_id: "helpdesk", ...saying("hi"), ...fields });
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  const cases: [string, string, number][] = [
    ["/threads", "{", 400],
    ["/threads", "[]", 422],
    ["/threads", '{"thread_id":"a\\u0000"}', 422],
    ["/threads", JSON.stringify({ metadata: { title: "x".repeat(9000) } }), 422],
    ["/threads", `{"metadata":{"deep":${nested(4000)}}}`, 200],
    ["/threads", `{"metadata":{"deep":${nested(100_000)}}}`, 422],
    ["/threads/search", `{"metadata":{"deep":${nested(4000)}}}`, 200],
    ["/threads/search", '{"limit":-1}', 422],
    ["/threads/%00/history", "{}", 404],
    ["/threads/none/runs/wait", run({}), 404],
    ["/threads/t/runs/wait", run({ assistant_id: "agent" }), 404],
    ["/threads/t/runs/wait", run({ stream_mode: ["debug"] }), 422],
    ["/threads/t/runs/wait", run({ context: { as: "nobody" } }), 404],
    ["/threads/t/runs/wait", run({ input: null, ...deciding("approve") }), 422],
    ["/threads/t/runs/none/cancel", "", 404],
  ];
  for (const [path, body, status] of cases) {
    const response = await fetch(url + path, { method: "POST", body });
    expect(response.status, `${path} ${body.slice(0, 80)}`).toBe(status);
    if (!response.ok) expect(await response.json()).toEqual({ message: expect.any(String) });
  }
  const body = new Blob(["x".repeat(1_100_000)]).stream();
  expect((await fetch(`${url}/threads`, { method: "POST", body, duplex: "half" })).status).toBe(
    413,
  );
});

test("search sorts, pages, selects and filters by status", async () => {
  const ticket = calling("raise_ticket", { category: "other", summary: "Please help me." });
  const { threads, runs } = clientOf((await testServer({ env: await scriptedEnv([ticket]) })).url);
  for (const threadId of ["a", "b", "c"]) {
    await threads.create({ threadId });
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  await runs.wait("a", "helpdesk", saying("hello"));
  const ids = async (query: Body) =>
    (await threads.search({ ...query, select: ["thread_id"] })).map(Object.values).join("");
  expect(await ids({})).toBe("cba");
  expect(await ids({ sortBy: "updated_at", limit: 2 })).toBe("ac");
  expect(await ids({ sortOrder: "asc", offset: 1, limit: 1 })).toBe("b");
  expect(await ids({ status: "interrupted" })).toBe("a");
  expect(await ids({ status: "idle", offset: 1 })).toBe("b");
});
