import {
  Annotation,
  Command,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { describe, expect, test } from "vitest";
import type { ToolAgent } from "../../src/index.js";
import { KINDS, on, reporting, saying, scriptedAgent } from "../support/agents.js";
import { testDesk } from "../support/desk.js";
import { calling } from "../support/provider.js";
import { spyTool } from "../support/tools.js";

type Messages = typeof MessagesAnnotation.State;
const WAYS = {
  "as a node": ({ graph }: ToolAgent) => graph,
  "inside a node":
    ({ graph }: ToolAgent) =>
    async ({ messages }: Messages) => ({ messages: (await graph.invoke({ messages })).messages }),
};
const parentOf = (node: unknown, checkpointer?: MemorySaver) =>
  new StateGraph(MessagesAnnotation)
    .addNode("hr", node as (state: Messages) => Messages)
    .addEdge(START, "hr")
    .compile({ checkpointer });
const approve = () => new Command({ resume: { decisions: [{ type: "approve" }] } }) as never;
const forbidden = { code: "forbidden" };

describe.each(Object.entries(WAYS))("%s under a parent's checkpointer", (_, nodeOf) => {
  test("a thread is its owner's alone, even to a desk that has never seen it", async () => {
    const saver = new MemorySaver();
    const parent = parentOf(nodeOf(await testDesk()), saver);
    await parent.invoke(saying("Show my payslip"), on("t"));
    await expect(parent.invoke(saying("Again"), on("t", "E1043"))).rejects.toMatchObject(forbidden);
    const elsewhere = parentOf(nodeOf(await testDesk()), saver);
    await expect(elsewhere.invoke(saying("Again"), on("t", "E1043"))).rejects.toMatchObject(
      forbidden,
    );
  });

  test("a message corrects a waiting booking, which its owner then confirms", async () => {
    const desk = await testDesk();
    const parent = parentOf(nodeOf(desk), new MemorySaver());
    for (const text of ["Book earned leave on 7 dec", "make it 8 dec", "make it 9 dec"])
      await parent.invoke(saying(text), on("t"));
    await parent.invoke(approve(), on("t"));
    const { messages } = await parent.invoke(saying("Thanks"), on("t"));
    expect(messages.at(-1)?.text).not.toContain("earlier request");
    const booked = JSON.stringify(await desk.callTool("list_leave_requests"));
    expect(new Set(booked.match(/2026-12-0[789]/g))).toEqual(new Set(["2026-12-09"]));
  });

  test.each([
    ["MemorySaver", () => new MemorySaver()],
    ["SqliteSaver", () => SqliteSaver.fromConnString(":memory:")],
  ])(
    "on a %s, an approval that was used or refused approves nothing later",
    async (_name, saver) => {
      const { tool, runs } = spyTool("place_order", "write");
      const other = spyTool("pay_order", "write");
      const script = [calling("place_order"), calling("pay_order"), { text: "Done." }];
      const agent = await scriptedAgent("agent", script, { tools: [tool, other.tool] });
      const parent = parentOf(nodeOf(agent), saver() as MemorySaver);
      await parent.invoke(saying("go"), on("t", "ann"));
      await expect(parent.invoke(approve(), on("t", "bob"))).rejects.toMatchObject(forbidden);
      await parent.invoke(null, on("t", "ann"));
      expect(runs).toEqual([]);
      await parent.invoke(approve(), on("t", "ann"));
      await parent.invoke(null, on("t", "ann"));
      expect([runs.length, other.runs.length]).toEqual([1, 0]);
      await parent.invoke(approve(), on("t", "ann"));
      expect([runs.length, other.runs.length]).toEqual([1, 1]);
    },
  );

  test("replaying the parent's paused checkpoint does not write again", async () => {
    const desk = await testDesk();
    const parent = parentOf(nodeOf(desk), new MemorySaver());
    await parent.invoke(saying("Raise a ticket: my bonus is missing"), on("t"));
    const paused = await parent.getState(on("t"));
    await parent.invoke(approve(), on("t"));
    await parent.invoke(null, { ...on("t"), ...paused.config });
    await parent.invoke(approve(), on("t"));
    expect(await desk.callTool("list_tickets")).toMatchObject({
      tickets: [{ ticket_id: "HR-0001" }],
    });
  });

  test("nobody else can confirm a tool agent's write", async () => {
    const { tool, runs } = spyTool("place_order", "write");
    const agent = await scriptedAgent("agent", reporting(calling("place_order")), {
      tools: [tool],
    });
    const parent = parentOf(nodeOf(agent), new MemorySaver());
    await parent.invoke(saying("go"), on("t", "ann"));
    await expect(parent.invoke(approve(), on("t", "bob"))).rejects.toMatchObject(forbidden);
    await expect(
      parent.invoke(new Command({ resume: "maybe" }), on("t", "ann")),
    ).rejects.toMatchObject({ code: "invalid_input" });
    expect(runs).toEqual([]);
    await parent.invoke(approve(), on("t", "ann"));
    expect(runs).toHaveLength(1);
  });
});

test("a parent's own keys are left alone, whatever they are called", async () => {
  const state = Annotation.Root({
    ...MessagesAnnotation.spec,
    plan: Annotation(),
    owner: Annotation(),
  });
  const parent = new StateGraph(state)
    .addNode("hr", (await testDesk()).graph)
    .addEdge(START, "hr")
    .compile();
  const own = { plan: ["ask HR"], owner: "the supervisor" };
  const after = await parent.invoke({ ...saying("How much earned leave do I have?"), ...own });
  expect(after).toMatchObject(own);
  expect(after.messages.at(-1)?.text).toContain("12 days");
});

test("ask inside another graph's node keeps its own thread", async () => {
  const desk = await testDesk();
  const node = async ({ messages }: Messages) => {
    const { pending } = await desk.ask(messages.at(-1)!.text, { threadId: "own" });
    return { messages: [{ role: "assistant", content: pending[0].description }] };
  };
  const parent = parentOf(node, new MemorySaver());
  await parent.invoke(saying("Book earned leave on 8 dec"), on("t"));
  expect((await parent.invoke(saying("make it 9 dec"), on("t"))).messages.at(-1)?.text).toMatch(
    /9 Dec/,
  );
});

test("the graph needs no thread or context, and a server's user wins over the client's", async () => {
  const { tool } = spyTool("who", "read", { run: (_, { user }) => ({ id: user.id }) });
  const { graph } = await scriptedAgent("agent", reporting(calling("who")), { tools: [tool] });
  const asked = async (running: Promise<Messages>) =>
    JSON.parse((await running).messages.at(-1)!.text)[0].id;
  expect(await asked(graph.invoke(saying("go")))).toBe("user");
  expect(await asked(graph.invoke(saying("go"), { context: { as: "ann" } }))).toBe("ann");
  expect(await asked(parentOf(graph).invoke(saying("go")))).toBe("user");
  const configurable = { thread_id: "t", langgraph_auth_user: { identity: "bob" } };
  expect(await asked(graph.invoke(saying("go"), { context: { as: "ann" }, configurable }))).toBe(
    "bob",
  );
});

test.each([
  [KINDS[0], () => new MemorySaver()],
  [KINDS[1], () => SqliteSaver.fromConnString(":memory:")],
])("the %s's threads outlive its data folder in the user's checkpointer", async (kind, open) => {
  const { tool, runs } = spyTool("place_order", "write");
  const options = { tools: [tool], checkpointer: open() };
  const start = () => scriptedAgent(kind, reporting(calling("place_order")), options);
  const { threadId, pending } = await (await start()).ask("go", { as: "E1042" });
  const agent = await start();
  await expect(agent.ask("hi", { as: "E1043", threadId })).rejects.toMatchObject(forbidden);
  await agent.resume({ threadId, as: "E1042", decisions: { [pending[0].id]: "approve" } });
  expect(runs).toHaveLength(1);
  expect((await agent.graph.getState(on(threadId))).values.messages).toHaveLength(4);
});
