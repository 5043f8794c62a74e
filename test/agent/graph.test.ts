import { tool } from "@langchain/core/tools";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { calling, resultsIn, startProvider } from "../support/provider.js";

const QUESTION = "Is 2026-10-20 a working day? If not, how much earned leave do I have?";

test("the graph is the one drawn in the docs, with a real ToolNode", async () => {
  const { graph } = await testDesk();
  const { edges } = await graph.getGraphAsync();
  expect(edges.map(({ source, target }) => `${source} ${target}`).sort()).toEqual([
    "__start__ prefetch",
    "agent __end__",
    "agent confirm",
    "agent tools",
    "confirm agent",
    "confirm tools",
    "prefetch agent",
    "prefetch tools",
    "tools agent",
  ]);
  expect(graph.builder.nodes.tools.runnable).toBeInstanceOf(ToolNode);
});

test("offline, one question reaches an MCP tool and a local one", async () => {
  const { answer, calls } = await (await testDesk()).ask(QUESTION);
  expect(calls.map(({ name }) => name).sort()).toEqual([
    "company-calendar__is_working_day",
    "get_leave_balance",
  ]);
  expect(answer).toMatch(/Dussehra.*12 days.*offline/s);
});

test.each([true, false])("so it does through ChatOpenAI (streamed: %s)", async (streamed) => {
  const provider = await startProvider((body) => {
    if (resultsIn(body).length > 0)
      return { text: `I found ${JSON.stringify(resultsIn(body)).replace(/[{}]/g, "")}.` };
    return {
      calls: [
        { name: "company-calendar__is_working_day", args: { day: "2026-10-20" } },
        { name: "get_leave_balance", args: { leave_type: "earned" } },
      ],
    };
  });
  onTestFinished(provider.close);
  const model = new ChatOpenAI({
    model: "scripted",
    apiKey: "test",
    configuration: { baseURL: provider.url },
    disableStreaming: !streamed,
  });
  const { answer, usage } = await (
    await testDesk({ model, settings: { agent: { prefetch: false } } })
  ).ask(QUESTION);
  expect(answer).toMatch(/Dussehra.*\b12\b/s);
  expect(usage).toMatchObject({ modelCalls: 2, outputTokens: 20 });
  expect(provider.requests.map(({ stream }) => stream)).toEqual([streamed, streamed]);
  expect(provider.requests[0].messages[0].content).toMatch(
    /"ok": false.*Today is Thursday 2026-10-01.*Priya/s,
  );
});

test("a prefetched read saves a round trip, and people share one prompt prefix", async () => {
  const { desk, provider } = await scriptedDesk([{ text: "Done." }], {
    settings: { agent: { prefetch: true } },
  });
  for (const as of ["E1042", "E1043"])
    expect((await desk.ask("How much leave do I have left?", { as })).usage.modelCalls).toBe(1);
  const [first, second] = provider.requests;
  expect(resultsIn(first)[0]).toHaveProperty("balances");
  expect(second.tools).toEqual(first.tools);
  expect(second.messages[0].content.split("Today is")[0]).toBe(
    first.messages[0].content.split("Today is")[0],
  );
});

test("a concern is offered the confidential route even when the model ignores it", async () => {
  const { desk } = await scriptedDesk([{ text: "Noted." }]);
  expect((await desk.ask("My manager keeps harassing me.")).answer).toMatch(
    /^Noted\..*confidential/s,
  );
});

test("a LangChain tool is confirmed, unless it says that it only reads", async () => {
  const schema = z.object({
    floor: z.number().refine((floor) => floor !== 13, "There is no floor 13"),
  });
  const run = ({ floor }: { floor: number }, config: { context: { as: string } }) =>
    JSON.stringify({ locker: `${floor}-${config.context.as}` });
  const tools = [
    tool(run, {
      name: "find_locker",
      description: "Finds it.",
      schema,
      metadata: { effect: "read" },
    }),
    tool(run, { name: "claim_locker", description: "Claims it.", schema }),
  ];
  const { desk } = await scriptedDesk(
    [calling("find_locker", { floor: "3" }), calling("claim_locker", { floor: 3 })],
    { tools },
  );
  expect(await desk.ask("go")).toMatchObject({
    calls: [{ result: { ok: true, locker: "3-E1042" } }],
    pending: [{ name: "claim_locker" }],
  });
  expect(await desk.callTool("find_locker", { floor: 13 })).toMatchObject({
    code: "invalid_arguments",
    error: expect.stringContaining("no floor 13"),
  });
});
