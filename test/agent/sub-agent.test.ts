import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../src/app/backup.js";
import { loadConfig } from "../../src/app/config.js";
import { on, saying, scriptedAgent } from "../support/agents.js";
import { scriptedDesk } from "../support/desk.js";
import { importStaff, STAFF } from "../support/erasure.js";
import { freshEnv } from "../support/home.js";
import { type Body, calling, resultsIn } from "../support/provider.js";
import { spyTool } from "../support/tools.js";

/** The main agent hands "go" to the office, which looks something up and then orders twice. */
function script(body: Body) {
  const results = resultsIn(body);
  const steps = body.tools.some((tool: Body) => tool.function.name === "ask_office")
    ? [body.messages.at(-1).content === "go" && calling("ask_office", { task: "Order." })]
    : [calling("look_up"), ...["a", "b"].map((item) => calling("place_order", { item }))];
  return steps[results.length] || { text: "Done." };
}

async function office(run?: () => unknown) {
  const order = spyTool("place_order", "write", { group: "office", run });
  const tools = [spyTool("look_up", "read", { group: "office" }).tool, order.tool];
  const settings = { selection: { delegate: ["office"] } };
  return { agent: await scriptedAgent("agent", script, { tools, settings }), orders: order.runs };
}

test("a sub-agent is a subgraph that reads, confirms and writes", async () => {
  const {
    agent: { graph },
    orders,
  } = await office();
  expect(Object.keys((await graph.getGraphAsync({ xray: true })).nodes)).toEqual(
    expect.arrayContaining(["delegate:agent", "delegate:confirm", "delegate:tools"]),
  );
  const ran: string[] = [];
  async function run(input: Parameters<typeof graph.stream>[0]) {
    for await (const [path, update] of await graph.stream(input, { ...on("t"), subgraphs: true }))
      if (path.length > 0) ran.push(...Object.keys(update));
  }
  await run(saying("go"));
  await run(new Command({ resume: "approve" }));
  // One approval is not the answer to the next confirmation too.
  await run(null);
  expect(orders).toEqual([{ item: "a" }]);
  await run(new Command({ resume: { type: "edit", editedAction: { args: { item: "c" } } } }));
  await run(new Command({ resume: "approve" }));
  expect(orders).toEqual([{ item: "a" }, { item: "c" }]);
  expect(ran.filter((node) => ["tools", "confirm"].includes(node)).join(" ")).toBe(
    "tools confirm tools confirm confirm tools",
  );
  expect((await graph.getState(on("t"))).values.messages.at(-1).text).toBe("Done.");
});

test("a sub-agent's write that is stopped, or overtaken by a message, is accounted for", async () => {
  const stop = new AbortController();
  const { agent, orders } = await office(() => (stop.abort(), sleep(20, { id: "ORDER-7" })));
  const threadId = "t";
  expect((await agent.ask("go", { threadId })).calls).toMatchObject([{ name: "look_up" }]);
  expect(await agent.ask("never mind", { threadId })).toMatchObject({
    answer: "Done.",
    pending: [],
  });
  const decisions = { [(await agent.ask("go", { threadId })).pending[0].id]: "approve" as const };
  await expect(agent.resume({ threadId, decisions, signal: stop.signal })).rejects.toThrow(
    /abort/i,
  );
  expect((await agent.ask("next", { threadId })).answer).toMatch(/went through.*ORDER-7/);
  expect(orders).toHaveLength(1);
});

test("a sub-agent's confirmation survives a backup", async () => {
  const [source, target] = [await freshEnv(), await freshEnv()];
  const file = join(source.HRDESK_HOME, "backup.gz");
  const { tool, runs } = spyTool("place_order", "write", { group: "office" });
  const options = { tools: [tool], settings: { selection: { delegate: ["office"] } } };
  await importStaff(source, STAFF);
  const { desk } = await scriptedDesk(script, { ...options, env: source });
  const { threadId, pending } = await desk.ask("go", { as: "7" });
  await backUp(loadConfig({ env: source }), file);
  await restore(loadConfig({ env: target }), file);
  const restored = await scriptedDesk(script, { ...options, env: target });
  await restored.desk.resume({ threadId, as: "7", decisions: { [pending[0].id]: "approve" } });
  expect(runs).toEqual([{ item: "a" }]);
});

// The last release before subgraphs wrote these: "t" waits inside a delegation, "question" inside a tool.
test.each(["office", undefined])(
  "threads that were paused before finish, delegating %s",
  async (group) => {
    const file = join((await freshEnv()).HRDESK_HOME, "threads.sqlite");
    copyFileSync("test/fixtures/paused-threads.sqlite", file);
    const checkpointer = SqliteSaver.fromConnString(file);
    onTestFinished(() => void checkpointer.db.close());
    const order = spyTool("place_order", "write", { group: "office" });
    const { tool } = spyTool("look_up", "read", {
      run: (_, { ask }) => ask({ message: "Which?", schema: {} }),
    });
    const { graph } = await scriptedAgent("helpdesk", () => ({ text: "Done." }), {
      checkpointer,
      tools: [order.tool, tool],
      settings: { selection: { delegate: group && [group] } },
    });
    const results = async (thread: string) => {
      const { messages } = await graph.invoke(new Command({ resume: "approve" }), on(thread));
      return messages.filter(({ type }) => type === "tool").map(({ text }) => JSON.parse(text));
    };
    expect(await results("t")).toMatchObject([
      { id: 1 },
      { id: "place_order-1" },
      { report: "Done." },
    ]);
    expect(await results("question")).toEqual([{ ok: true, action: "accept", content: {} }]);
  },
);
