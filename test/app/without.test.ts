import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool } from "../../src/index.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { type Body, calling } from "../support/provider.js";

const BUILT_IN = [
  ["get_leave_balance", "get_leave_balance", "How much earned leave do I have?"],
  ["is_working_day", "company-calendar__is_working_day", "Is 2026-10-20 a working day?"],
];
const names = (named: { name: string }[]) => named.map(({ name }) => name);
const PREFETCH = { agent: { prefetch: true } };

test.each(BUILT_IN)(
  "without %s, a model is neither offered nor given it",
  async (own, name, question) => {
    const { desk, provider } = await scriptedDesk([calling(name), { text: "I cannot." }], {
      without: [own],
      settings: PREFETCH,
    });
    const { calls } = await desk.ask(question);
    const offered = provider.requests[0].tools.map((tool: Body) => tool.function.name);
    expect(offered).toContain("get_payslip");
    expect(offered).not.toContain(name);
    expect(calls.filter((call) => call.name === name)).toMatchObject([
      { result: { code: "unknown_tool" } },
    ]);
  },
);

test("with the tool, the same question is prefetched", async () => {
  const { desk } = await scriptedDesk([{ text: "Twelve days." }], { settings: PREFETCH });
  expect(names((await desk.ask(BUILT_IN[0][2])).calls)).toEqual(["get_leave_balance"]);
});

test.each(BUILT_IN)(
  "without %s, callTool, search and the offline model lack it",
  async (own, name, question) => {
    expect(names(await (await testDesk()).searchTools(question))).toContain(name);
    const desk = await testDesk({ without: [own] });
    for (const either of [own, name])
      expect(await desk.callTool(either)).toMatchObject({ code: "unknown_tool" });
    expect(names(await desk.searchTools(question, { limit: 100 }))).not.toContain(name);
    expect(names((await desk.ask(question)).calls)).not.toContain(name);
  },
);

test("a name that is not a built-in tool's is refused", async () => {
  await expect(testDesk({ without: ["calculator"] })).rejects.toMatchObject({
    code: "configuration",
    message: expect.stringMatching(/"calculator".* calculate,/),
  });
});

test("a tool may reuse a name that was left out, and is known by its own words alone", async () => {
  const own = defineTool({
    name: "get_payslip",
    description: "Prints a parking permit.",
    input: z.object({}),
    effect: "read",
    examples: ["print my parking permit"],
    run: () => ({ permit: "P7" }),
  });
  await expect(testDesk({ tools: [own] })).rejects.toThrow('Two tools are named "get_payslip"');
  const desk = await testDesk({ without: ["get_payslip"], tools: [own] });
  expect((await desk.ask("Print my parking permit")).calls).toMatchObject([
    { name: "get_payslip", result: { permit: "P7" } },
  ]);
  expect(names((await desk.ask("How much did I take home in August?")).calls)).not.toContain(
    "get_payslip",
  );
});

test("without raise_ticket, no failure offers a ticket", async () => {
  const broken = defineTool({
    name: "broken",
    description: "Always fails.",
    input: z.object({}),
    effect: "read",
    run: () => Promise.reject(new Error("It broke.")),
  });
  const said = async (without: string[]) => {
    const { desk } = await scriptedDesk(() => ({ status: 400 }), { tools: [broken], without });
    return [(await desk.callTool("broken")).hint, (await desk.ask("Tell me about zebras")).answer];
  };
  for (const words of await said([])) expect(words).toContain("raise a ticket");
  for (const words of await said(["raise_ticket"])) expect(words).not.toContain("raise a ticket");
});

test("the prompt sends the model to no tool that was left out", async () => {
  const without = ["raise_ticket", "report_concern"];
  const { desk, provider } = await scriptedDesk([{ text: "Hello." }], { without });
  await desk.ask("Hello");
  expect(provider.requests[0].messages[0].content).not.toMatch(/ticket|report_concern/);
});

test("offline, a request for a tool that was left out is not taken for its neighbour", async () => {
  const desk = await testDesk({ without: ["raise_ticket"] });
  const { answer, calls } = await desk.ask("Raise a ticket: my badge does not open the door");
  expect([answer, calls]).toEqual([expect.stringContaining("I cannot do that here."), []]);
});
