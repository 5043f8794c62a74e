import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { defineTool, type Helpdesk } from "../../src/index.js";
import { testDesk } from "../support/desk.js";
import { importPolicyBytes } from "../support/handbook.js";
import { freshEnv } from "../support/home.js";

const tools = [
  ["weatherapi", "Forecasts.", {}],
  ["reserveBicycle", "Holds one for you.", {}],
  ["order", "Orders.", { dish: { enum: ["biryani", "dosa"] } }],
].map(([name, description, properties]) =>
  defineTool({
    name: name as string,
    description: description as string,
    input: { type: "object", properties },
    effect: "read",
    run: () => ({}),
  }),
);

const best = async (desk: Helpdesk, query: string) =>
  (await desk.searchTools(query, { limit: 1 }))[0]?.name;

/** An endpoint that knows one thing: umbrellas have to do with forecasts. */
async function embeddingsEndpoint(fault?: "silence" | "error" | "garbage") {
  const seen = { texts: [] as string[], key: "" };
  const server = createServer(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    seen.texts.push(...input);
    seen.key = request.headers.authorization ?? "";
    if (fault === "silence") return;
    const data = input.map((text, index) => ({
      index,
      embedding: /umbrella|Forecasts/.test(text) ? [3, 0] : [0, 2],
    }));
    response.statusCode = fault === "error" || request.url !== "/v1/embeddings" ? 500 : 200;
    response.end(fault === "garbage" ? "<html>" : JSON.stringify({ data: data.reverse() }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    seen,
    settings: { selection: { embeddings: { url, model: "toy", timeoutMs: fault ? 100 : 5000 } } },
  };
}

test("search reads names, parts of names, arguments and examples", async () => {
  const desk = await testDesk({ tools });
  const queries = [
    "reserving bicycles",
    "the weather",
    "one dosa",
    "vacation days left",
    "zzzz",
    "",
  ];
  expect(await Promise.all(queries.map((query) => best(desk, query)))).toEqual([
    "reserveBicycle",
    "weatherapi",
    "order",
    "get_leave_balance",
    undefined,
    undefined,
  ]);
});

test("hybrid search finds by meaning, and embeds each tool once across restarts", async () => {
  const { seen, settings } = await embeddingsEndpoint();
  const env = await freshEnv({ HRDESK_EMBEDDINGS_KEY: "k" });
  expect(await best(await testDesk({ tools, env, settings }), "umbrella")).toBe("weatherapi");
  seen.texts = [];
  expect(await best(await testDesk({ tools, env, settings }), "umbrella")).toBe("weatherapi");
  expect(seen).toEqual({ texts: ["umbrella"], key: "Bearer k" });
});

test.each(["silence", "error", "garbage"] as const)(
  "after %s from the endpoint, search is lexical and leaves it alone",
  async (fault) => {
    const { seen, settings } = await embeddingsEndpoint(fault);
    const desk = await testDesk({ tools, settings });
    expect([await best(desk, "bicycle"), await best(desk, "dosa")]).toEqual([
      "reserveBicycle",
      "order",
    ]);
    expect(seen.texts).not.toContain("dosa");
  },
);

test.each([
  [undefined, "Coat weather"],
  ["error", "Coat lockers"],
] as const)("policy search with an endpoint's fault %s gives %s first", async (fault, heading) => {
  const { settings } = await embeddingsEndpoint(fault);
  const env = await freshEnv();
  const core = await openCore(loadConfig({ env }));
  const text =
    "# Coat lockers\n\nKeep a coat in a coat locker.\n\n# Coat weather\n\nForecasts say when to bring a coat.";
  await importPolicyBytes(core, { name: "rain.md", bytes: Buffer.from(text) });
  await core.close();
  const desk = await testDesk({ env, settings });
  const search = (query: string) => desk.callTool("search_policies", { query });
  expect(await search("do we get a coat or an umbrella at work")).toHaveProperty(
    "results.0.heading",
    heading,
  );
  expect(await search("umbrella")).toMatchObject({ code: "not_found" });
});
