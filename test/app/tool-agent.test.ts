import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ChatOpenAI } from "@langchain/openai";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { createHelpdesk } from "../../src/index.js";
import { createToolAgent, defineTool, type ToolAgentOptions } from "../../src/tool-agent.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { calling, type Script, startProvider } from "../support/provider.js";

function shop() {
  const orders: string[] = [];
  const order = defineTool({
    name: "order_book",
    description: "Orders a book.",
    input: z.object({ title: z.string() }),
    effect: "write",
    run: ({ title }, { user }) => ({ order: orders.push(`${user.id}: ${title}`) }),
  });
  const takings = defineTool({
    name: "get_takings",
    description: "Shows what the shop took today.",
    input: z.object({}),
    effect: "read",
    roles: ["staff"],
    run: () => ({ pounds: 120 }),
  });
  return { orders, tools: [order, takings] };
}

async function scriptedAgent(script: Script, options: Partial<ToolAgentOptions> = {}) {
  const provider = await startProvider(script);
  onTestFinished(provider.close);
  const env = options.env ?? (await freshEnv());
  const configuration = { baseURL: provider.env.OPENAI_BASE_URL };
  const model = new ChatOpenAI({ model: "scripted", apiKey: "none", configuration });
  const agent = await createToolAgent({ model, env, databaseUrl: env.DATABASE_URL, ...options });
  onTestFinished(agent.close);
  return { agent, provider, env };
}

test("a model is all that it needs, and it brings no tools and no HR prompt", async () => {
  const { agent, provider } = await scriptedAgent([{ text: "Hello." }]);
  expect(await agent.ask("Hi")).toMatchObject({ answer: "Hello.", offline: false });
  const [{ messages, tools = [] }] = provider.requests;
  expect(tools).toEqual([]);
  expect(messages[0].content).toMatch(/^You are a helpful assistant.*Thursday 2026-10-01/s);
  expect(await agent.callTool("get_payslip")).toMatchObject({ code: "unknown_tool" });
});

test("a write waits through a restart, for its own user, and happens once", async () => {
  const { orders, tools } = shop();
  const first = await scriptedAgent([calling("order_book", { title: "Emma" })], { tools });
  const { threadId, pending } = await first.agent.ask("Order Emma", { as: "ann@example.com" });
  await first.agent.close();
  expect(orders).toEqual([]);

  const { agent } = await scriptedAgent([{ text: "Ordered." }], { tools, env: first.env });
  const approve = (as: string) =>
    agent.resume({ threadId, as, decisions: { [pending[0].id]: "approve" } });
  await expect(approve("bob")).rejects.toMatchObject({ code: "forbidden" });
  expect((await approve("ann@example.com")).answer).toBe("Ordered.");
  await expect(approve("ann@example.com")).rejects.toThrow("Nothing is pending");
  expect(orders).toEqual(["ann@example.com: Emma"]);
});

test("describeUser gives roles, which decide who may see and call a tool", async () => {
  const { agent } = await scriptedAgent([], {
    tools: shop().tools,
    describeUser: (id) => ({ roles: id === "owner" ? ["staff"] : [] }),
  });
  expect(await agent.callTool("get_takings", {}, { as: "owner" })).toEqual({
    ok: true,
    pounds: 120,
  });
  expect(await agent.callTool("get_takings", {}, { as: "guest" })).toMatchObject({
    code: "forbidden",
  });
  const found = async (as: string) =>
    (await agent.searchTools("what the shop took", { as })).map(({ name }) => name);
  expect(await found("owner")).toContain("get_takings");
  expect(await found("guest")).not.toContain("get_takings");
  await expect(agent.ask("Hi", { as: "" })).rejects.toMatchObject({ code: "invalid_input" });
});

test("it shares a data folder with a helpdesk, and reads none of its settings or threads", async () => {
  const env = await freshEnv();
  const desk = await testDesk({ env });
  await desk.ask("How much leave do I have?", { threadId: "one" });
  writeFileSync(join(env.HRDESK_HOME, "hrdesk.json"), "not JSON");

  const { agent, provider } = await scriptedAgent([{ text: "Hello." }], { env });
  await agent.ask("Hi", { as: "E1042", threadId: "one" });
  expect(provider.requests[0].messages).toHaveLength(2);
});

test("with its provider down it says so, and offers no person that it cannot reach", async () => {
  const { agent } = await scriptedAgent([{ status: 401 }], { tools: shop().tools });
  const { answer, pending } = await agent.ask("Why is the sky blue?");
  expect(answer).toMatch(/did not find an answer.*language model is unavailable/s);
  expect(answer).not.toMatch(/I can:|ticket/);
  expect(pending).toEqual([]);
});

test("a model's name works in place of a model", async () => {
  const provider = await startProvider([{ text: "Hello." }]);
  onTestFinished(provider.close);
  const { agent } = await scriptedAgent([], {
    model: "openai:named",
    env: await freshEnv(provider.env),
  });
  expect((await agent.ask("Hi")).answer).toBe("Hello.");
  expect(provider.requests[0].model).toBe("named");
});

test.each([
  [{ system_prompt: "Be brief." }, /system_prompt.*The options are.*systemPrompt/s],
  [{ tools: [{ name: "half_a_tool" }] }, /defineTool.*tools\[0]/s],
  [{ checkpointer: "memory" }, /LangGraph checkpointer/],
  [{ callbacks: { handleLLMStart() {} } }, /list of LangChain callback handlers/],
  [{ systemPrompt: 7 }, /must be text/],
])("both refuse %j, before they store anything", async (options, message) => {
  const env = await freshEnv();
  for (const create of [createToolAgent, createHelpdesk]) {
    await expect(create({ model: "offline", env, ...options } as never)).rejects.toMatchObject({
      code: "configuration",
      message: expect.stringMatching(message),
    });
  }
  expect(readdirSync(env.HRDESK_HOME)).toEqual([]);
});

test("the tool agent refuses no model, and HR's options", async () => {
  await expect(createToolAgent(undefined as never)).rejects.toThrow(/chat model.*at model/s);
  await expect(scriptedAgent([], { without: ["calculate"] } as never)).rejects.toThrow("without");
  await expect(scriptedAgent([], { settings: { leave: {} } } as never)).rejects.toThrow("leave");
});

test.each([
  ["Answer like a pirate.", /^Answer like a pirate\.\n- A result with/],
  [
    (builtIn: string) => `${builtIn}\nAnswer like a pirate.`,
    /^You are the HR helpdesk.*like a pirate/s,
  ],
])(
  "the helpdesk's systemPrompt may be %s, and the date and the employee still follow",
  async (systemPrompt, start) => {
    const { desk, provider } = await scriptedDesk([{ text: "Arr." }], { systemPrompt });
    await desk.ask("Hello");
    const { content } = provider.requests[0].messages[0];
    expect(content).toMatch(start);
    expect(content).toMatch(/Today is Thursday 2026-10-01.\nThe employee: \{"id":"E1042"/);
  },
);
