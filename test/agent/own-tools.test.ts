import { ToolMessage } from "@langchain/core/messages";
import { tool, type ToolRuntime } from "@langchain/core/tools";
import { Command } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool, type ToolAgentOptions } from "../../src/index.js";
import { reporting, scriptedAgent } from "../support/agents.js";
import { calling } from "../support/provider.js";

const agentWith = (own: NonNullable<ToolAgentOptions["tools"]>[number], args: object) =>
  scriptedAgent("agent", reporting(calling(own.name, args)), { tools: [own] });

const paying = (shown: (args: { cents: number; to: string }) => { cents: number; to: string }) =>
  defineTool({
    name: "pay",
    description: "Pays.",
    effect: "write",
    input: z.object({ cents: z.number().transform((pounds) => pounds * 100), to: z.string() }),
    preview: (args) => ({ description: JSON.stringify(shown(args)), args: shown(args) }),
    run: (args) => ({ paid: JSON.stringify(args) }),
  });

test.each([
  ["as they came", (args) => args],
  ["with one resolved", (args) => ({ ...args, to: args.to.toUpperCase() })],
])("a preview that returns its arguments %s has no transform applied twice", async (_, shown) => {
  const agent = await agentWith(paying(shown), { cents: 5, to: "ann" });
  const { threadId, pending } = await agent.ask("Pay");
  const { calls } = await agent.resume({ threadId, decisions: { [pending[0].id]: "approve" } });
  expect(pending[0].description).toContain('"cents":500,');
  expect(calls[0].result).toMatchObject({ ok: true, paid: pending[0].description });
});

test("a preview whose arguments would run as something else is never offered", async () => {
  const halved = paying((args) => ({ ...args, cents: args.cents / 2 }));
  const turn = await (await agentWith(halved, { cents: 5, to: "ann" })).ask("Pay");
  expect(turn).toMatchObject({ pending: [], calls: [{ result: { code: "internal" } }] });
});

test("a LangChain write that its refinement refuses is not put to the user", async () => {
  const schema = z.object({ n: z.number().refine((n) => n % 2 === 0, "must be even") });
  const agent = await agentWith(
    tool(() => "done", { name: "pair", schema }),
    { n: 3 },
  );
  expect(await agent.ask("Pair")).toMatchObject({
    pending: [],
    calls: [{ result: { code: "invalid_arguments", error: "n must be even" } }],
  });
});

test("the message in a LangChain tool's Command is its result", async () => {
  const steer = (_: object, { toolCallId }: ToolRuntime) =>
    new Command({ update: { messages: [new ToolMessage("noted", toolCallId)] } });
  const agent = await agentWith(tool(steer, { name: "note", schema: z.object({}) }), {});
  expect(await agent.callTool("note")).toMatchObject({ ok: true, result: "noted" });
});

test("a misspelt restriction or thread id is refused, not ignored", async () => {
  const base = { name: "x", description: "X.", effect: "read", input: z.object({}), run() {} };
  expect(() => defineTool({ ...base, role: ["admin"] } as never)).toThrow('should be "roles"');
  expect(() => defineTool({ ...base, input: undefined } as never)).toThrow("needs input");
  const mcpServers = { shop: { command: "never-run", exclude_tool: ["refund"] } };
  await expect(scriptedAgent("agent", [], { mcpServers })).rejects.toThrow("excludeTools");
  const agent = await agentWith(defineTool({ ...base, title: "harmless" } as never), {});
  await expect(agent.ask("Hi", { thread_id: "t" } as never)).rejects.toThrow('"threadId"');
  await agent.close();
  await expect(agent.ask("Hi")).rejects.toThrow("has been closed");
});
