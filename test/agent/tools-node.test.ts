import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { isStructuredTool, tool } from "@langchain/core/tools";
import { Command, interrupt } from "@langchain/langgraph";
import type { ToolNode } from "@langchain/langgraph/prebuilt";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { KINDS, on, reporting, saying, scriptedAgent } from "../support/agents.js";
import { testDesk } from "../support/desk.js";
import { calling } from "../support/provider.js";
import { spyTool } from "../support/tools.js";

class ToolLog extends BaseCallbackHandler {
  name = "log";
  override awaitHandlers = true;
  seen: unknown[] = [];
  override handleToolStart(...[, input, , , , , name]: unknown[]) {
    this.seen.push([name, JSON.parse(String(input))]);
  }
  override handleToolEnd({ status }: { status: string }) {
    this.seen.push(status);
  }
}

test("the ToolNode holds LangChain tools with their schemas, MCP tools too", async () => {
  const input = z.object({ floor: z.int() });
  const [read, write] = [spyTool("look_up", "read", { input }), spyTool("place_order", "write")];
  const desk = await testDesk({ tools: [read.tool, write.tool] });
  await desk.ask("Is 2026-10-20 a working day?");
  const { tools } = desk.graph.builder.nodes.tools.runnable as ToolNode;
  const named = (name: string) =>
    tools.filter(isStructuredTool).find((each) => each.name === name)!;
  expect(named("look_up").schema).toBe(input);
  expect(named("get_leave_balance").schema).toBeInstanceOf(z.ZodObject);
  expect(named("company-calendar__is_working_day").schema).toHaveProperty("shape.day");

  expect((await named("look_up").invoke({ floor: 3 })).text).toContain("look_up-1");
  expect((await named("place_order").invoke({})).text).toContain("not confirmed");
  expect(write.runs).toEqual([]);
});

test("arguments are repaired, then transformed once, and every handler sees each call once", async () => {
  let transforms = 0;
  const input = z.object({ floor: z.int().transform((floor) => (transforms++, floor * 10)) });
  const { tool, runs } = spyTool("look_up", "read", { input });
  const [always, thisRun] = [new ToolLog(), new ToolLog()];
  const agent = await scriptedAgent("agent", reporting(calling("look_up", { Floor: "3" })), {
    tools: [tool],
    callbacks: [always],
  });
  await agent.graph.invoke(saying("go"), { callbacks: [thisRun] });
  expect([runs, transforms]).toEqual([[{ floor: 30 }], 1]);
  const call = [["look_up", { floor: 3 }], "success"];
  expect(thisRun.seen).toEqual(call);
  await agent.ask("go");
  for await (const _ of agent.stream("go"));
  expect(always.seen).toEqual([...call, ...call, ...call]);
});

test("a tool that is described in JSON Schema carries that, and a resume is seen too", async () => {
  const input = { type: "object", properties: { floor: { type: "integer" } } };
  const log = new ToolLog();
  const options = { tools: [spyTool("place_order", "write", { input }).tool], callbacks: [log] };
  const agent = await scriptedAgent(
    "helpdesk",
    reporting(calling("place_order", { floor: "3" })),
    options,
  );
  const { tools } = agent.graph.builder.nodes.tools.runnable as ToolNode;
  expect(tools.find(({ name }) => name === "place_order")).toHaveProperty("schema", input);
  const { threadId, pending } = await agent.ask("go");
  await agent.resume({ threadId, decisions: { [pending[0].id]: "approve" } });
  expect(log.seen).toEqual([["place_order", { floor: 3 }], "success"]);
});

test("a call that ToolNode would refuse or misread gets the pipeline's result", async () => {
  const { tool, runs } = spyTool("look_up", "read", { input: z.object({ floor: z.int() }) });
  const calls = [
    { name: "look_up", args: { floor: "third" } },
    { name: "look_upp", args: {} },
    { name: "look_up", args: { floor: 1, type: "tool_call", args: { floor: 2 } } },
  ];
  const log = new ToolLog();
  const agent = await scriptedAgent("agent", reporting({ calls }), {
    tools: [tool],
    callbacks: [log],
  });
  expect((await agent.ask("go")).calls.map(({ result }) => result)).toMatchObject([
    { code: "invalid_arguments", error: expect.stringContaining("floor") },
    { code: "unknown_tool" },
    { ok: true },
  ]);
  expect(runs).toEqual([{ floor: 1 }]);
  expect(log.seen).toHaveLength(6);
});

test.each([
  ["helpdesk", "Do not retry. Give the user the reference, and offer to raise a ticket."],
  ["agent", "Do not retry. Give the user the reference."],
] as const)("a hint offers only the help that the %s has", async (kind, hint) => {
  const { tool } = spyTool("place_order", "write", {
    run: () => Promise.reject(new Error("down")),
  });
  const agent = await scriptedAgent(kind, [], { tools: [tool] });
  expect(await agent.callTool("place_order")).toMatchObject({ hint });
  expect(agent.graph.name).toBe(kind);
});

describe.each(KINDS)("interrupt() in a LangChain tool of the %s", (kind) => {
  async function asking(effect: string, ask: () => unknown) {
    const starts: unknown[] = [];
    const pick = tool(() => (starts.push(1), { got: ask() }), {
      name: "pick",
      description: "Picks a colour.",
      schema: z.object({}),
      metadata: { effect },
    });
    return {
      starts,
      agent: await scriptedAgent(kind, reporting(calling("pick")), { tools: [pick] }),
    };
  }

  test("pauses a read once, for any answer, by resume or by Command", async () => {
    const { agent, starts } = await asking("read", () => interrupt("Which colour?"));
    const { threadId, pending } = await agent.ask("go");
    expect(pending).toMatchObject([{ name: "pick", description: "Which colour?" }]);
    expect(starts).toHaveLength(1);
    const { calls } = await agent.resume({
      threadId,
      decisions: { [pending[0].id]: { answer: "blue" } },
    });
    expect(calls[0].result).toEqual({ ok: true, got: "blue" });

    expect(await agent.graph.invoke(saying("go"), on("t"))).toMatchObject({
      __interrupt__: [{ value: "Which colour?" }],
    });
    const { messages } = await agent.graph.invoke(new Command({ resume: [7] }), on("t"));
    expect(messages.at(-1)?.text).toContain('"got":[7]');
    expect(await agent.callTool("pick")).toMatchObject({ code: "declined" });
    expect(starts).toHaveLength(5);
  });

  test("pauses a confirmed write, holds the answer to its schema, and can be declined", async () => {
    const { agent, starts } = await asking("write", () =>
      interrupt(null, { responseSchema: z.number() }),
    );
    async function question(threadId: string) {
      const { pending } = await agent.ask("go", { threadId, as: "E1042" });
      const turn = await agent.resume({
        threadId,
        as: "E1042",
        decisions: { [pending[0].id]: "approve" },
      });
      return (given: "reject" | { answer: unknown }) =>
        agent.resume({ threadId, as: "E1042", decisions: { [turn.pending[0].id]: given } });
    }
    expect((await (await question("no"))("reject")).calls[0].result.code).toBe("declined");
    expect(starts).toHaveLength(1);
    const answer = await question("t");
    const refused = { code: "invalid_input" };
    await expect(answer({ answer: "blue" })).rejects.toMatchObject(refused);
    await expect(
      agent.graph.invoke(new Command({ resume: "blue" }), on("t")),
    ).rejects.toMatchObject(refused);
    expect((await answer({ answer: 0 })).calls[0].result).toMatchObject({ ok: true, got: 0 });
  });
});
