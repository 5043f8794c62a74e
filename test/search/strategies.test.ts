import { describe, expect, test } from "vitest";
import { defineTool } from "../../src/index.js";
import { scriptedDesk } from "../support/desk.js";
import { type Body, calling, resultsIn } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

const offered = (body: Body): string[] => body.tools.map((tool: Body) => tool.function.name);

const tool = (name: string, description: string, more = {}) =>
  defineTool({
    name,
    description,
    input: { type: "object" },
    effect: "read",
    run: () => ({ ran: name }),
    ...more,
  });

const widgets = (count: number, groupOf?: (n: number) => string) =>
  Array.from({ length: count }, (_, n) =>
    tool(
      `widget_${n}`,
      `Calibrates widget ${n}. ${"It turns the dial of the widget. ".repeat(10)}`,
      { group: groupOf?.(n) },
    ),
  );

const locker = tool("locate_locker", "Says where a locker is.", { group: "facilities" });

test("with only the built-in tools, all are offered, in one order, without find_tools", async () => {
  const { desk, provider } = await scriptedDesk(() => ({ text: "Done." }));
  await desk.ask("My payslip, please");
  await desk.ask("Book Friday off");
  await desk.ask("Who is out?", { as: "E9002" });
  const [first, second, handlers] = provider.requests.map(offered);
  expect(first).toEqual(second);
  expect(first).toEqual(expect.arrayContaining(["get_payslip", "request_leave", "get_my_profile"]));
  expect(handlers).toEqual(expect.arrayContaining(first!));
  expect(handlers).not.toContain("find_tools");
});

test("someone with every role is still offered every built-in tool", async () => {
  const settings = { confidential: { handlers: ["E9002"] } };
  const { desk, provider, env } = await scriptedDesk(() => ({ text: "Done." }), { settings });
  const { core, toolbox } = await testToolbox({ env, settings });
  await core.database.sql
    .updateTable("employees")
    .set({ manager_id: "E9002" })
    .where("id", "=", "E1043")
    .execute();
  await desk.ask("Who is out?", { as: "E9002" });
  expect(offered(provider.requests[0])).toEqual(
    expect.arrayContaining(toolbox.builtIn.map(({ name }) => name)),
  );
});

describe("retrieval, chosen for 200 tools", () => {
  const tools = [...widgets(175), locker];

  test("offers what the question needs, within the budget", async () => {
    const { desk, provider } = await scriptedDesk(() => ({ text: "Done." }), { tools });
    await desk.ask("How many vacation days are left, and where is my locker?");
    const [request] = provider.requests;
    expect(offered(request)).toEqual(
      expect.arrayContaining([
        "get_leave_balance",
        "locate_locker",
        "find_tools",
        "report_concern",
      ]),
    );
    expect(JSON.stringify(request.tools).length / 4).toBeLessThan(1510);
  });

  test("what find_tools found is offered, and stays so on later turns", async () => {
    const script = [
      calling("find_tools", { query: "lockers" }),
      calling("locate_locker"),
      { text: "A." },
      { text: "B." },
      { text: "C." },
    ];
    const { desk, provider } = await scriptedDesk(script, { tools });
    const { threadId, calls } = await desk.ask("Where do I put my coat?");
    await desk.ask("Show my payslip", { threadId });
    await desk.ask("And my holidays", { threadId });
    expect(calls[1]!.result).toEqual({ ok: true, ran: "locate_locker" });
    expect(provider.requests.map((body) => offered(body).includes("locate_locker"))).toEqual([
      false,
      true,
      true,
      true,
      true,
    ]);
  });

  test("a bare yes gets the tool that was just proposed", async () => {
    const { desk, provider } = await scriptedDesk(
      [{ text: "Shall I locate your locker?" }, { text: "Done." }],
      { tools },
    );
    const { threadId } = await desk.ask("Where do I put my coat?");
    await desk.ask("yes", { threadId });
    expect(offered(provider.requests[1])).toContain("locate_locker");
  });

  test("nobody finds a tool that they may not call", async () => {
    const { desk } = await scriptedDesk([], { tools });
    const found = async (as: string) =>
      JSON.stringify(await desk.callTool("find_tools", { query: "decide leave" }, { as }));
    expect(await found("E1001")).toContain("decide_leave");
    expect(await found("E1042")).not.toContain("decide_leave");
  });
});

test("routing, chosen for a middling catalogue of small groups, offers whole groups", async () => {
  const tools = widgets(40, (n) => `bench_${n % 8}`);
  const { desk, provider } = await scriptedDesk([{ text: "Done." }], { tools });
  await desk.ask("How much leave do I have left?");
  const names = offered(provider.requests[0]);
  expect(names).toEqual(
    expect.arrayContaining(["get_leave_balance", "request_leave", "cancel_leave", "find_tools"]),
  );
  expect(names.filter((name) => name.startsWith("widget"))).toEqual([]);
});

test.each(["all", "routing", "retrieval", "delegation"] as const)(
  "%s keeps find_tools or a specialist within 128 tools",
  async (strategy) => {
    const settings = { selection: { strategy, toolTokens: 100_000 } };
    const { desk, provider } = await scriptedDesk([{ text: "Done." }], {
      tools: widgets(300, () => "widgets"),
      settings,
    });
    await desk.ask("Calibrate widget 299");
    const needed =
      strategy === "delegation"
        ? ["ask_widgets", "ask_widgets_3", "report_concern"]
        : ["widget_299", "find_tools"];
    expect(offered(provider.requests[0])).toEqual(expect.arrayContaining(needed));
  },
);

test.each([
  ["approve", { ok: true, ticket_id: "HR-0001" }, 1],
  ["reject", { ok: false, code: "declined" }, 0],
] as const)(
  "a sub-agent's write waits for its confirmation: %s",
  async (decision, outcome, tickets) => {
    const { desk, provider } = await scriptedDesk(
      (body) => {
        const [result] = resultsIn(body);
        if (result) return { text: result.report ?? JSON.stringify(result) };
        return offered(body).includes("ask_tickets")
          ? calling("ask_tickets", { task: "Raise a ticket about a missing bonus." })
          : calling("raise_ticket", { category: "payroll", summary: "My bonus is missing." });
      },
      { settings: { selection: { delegate: ["tickets"] } } },
    );
    const { threadId, pending } = await desk.ask("My bonus is missing");
    const [main, specialist] = provider.requests.map(offered);
    expect(main).not.toContain("raise_ticket");
    expect(specialist).not.toContain("get_payslip");
    expect(pending).toMatchObject([{ name: "raise_ticket" }]);
    expect((await desk.callTool("list_tickets")).tickets).toHaveLength(0);

    const { answer } = await desk.resume({ threadId, decisions: { [pending[0]!.id]: decision } });
    expect(JSON.parse(answer.split("\n\n")[0])).toMatchObject(outcome);
    expect((await desk.callTool("list_tickets")).tickets).toHaveLength(tickets);
  },
);
