import { HumanMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import type { Helpdesk } from "../../src/index.js";
import { scriptedDesk } from "../support/desk.js";
import { calling, resultsIn, type Scripted } from "../support/provider.js";
import { spyTool } from "../support/tools.js";

const config = { context: { as: "E1042" }, configurable: { thread_id: "t" } };
const input = (text: string) => ({ messages: [new HumanMessage(text)] });

/** Each way of running the graph, giving all the text that it showed. */
const MODES: Record<string, (desk: Helpdesk, text: string) => Promise<string>> = {
  async invoke(desk, text) {
    return (await desk.graph.invoke(input(text), config)).messages.at(-1)!.text;
  },
  async stream(desk, text) {
    let shown = "";
    for await (const [message] of await desk.graph.stream(input(text), {
      ...config,
      streamMode: "messages",
    })) {
      if (message.type === "ai") shown += message.text;
    }
    return shown;
  },
  async "streamEvents v2"(desk, text) {
    let shown = "";
    for await (const { event, data } of desk.graph.streamEvents(input(text), {
      ...config,
      version: "v2",
    })) {
      if (event === "on_chat_model_stream") shown += data.chunk.text;
    }
    return shown;
  },
  async "streamEvents v3"(desk, text) {
    let shown = "";
    const run = await desk.graph.streamEvents(input(text), { ...config, version: "v3" });
    for await (const message of run.messages) shown += await message.text;
    await run.output;
    return shown;
  },
};

describe.each(Object.keys(MODES))("a faulty reply under %s", (mode) => {
  /** Runs one turn, then checks that the thread takes another. The endpoint checks the pairing. */
  async function play(...script: Scripted[]) {
    const lookup = spyTool("look_up", "read", {
      input: z.object({
        month: z.number().int().min(1).max(12).optional(),
        tags: z.array(z.string()).optional(),
        item: z.string().optional(),
      }),
    });
    const order = spyTool("place_order", "write");
    let turnOver = false;
    let step = 0;
    const { desk, provider } = await scriptedDesk(
      () => (turnOver ? { text: "Still here." } : script[Math.min(step++, script.length - 1)]),
      { tools: [lookup.tool, order.tool] },
    );
    const shown = await MODES[mode](desk, "first");
    const requests = [...provider.requests];
    const { tasks } = await desk.graph.getState(config);
    expect(tasks).toEqual([]);
    turnOver = true;
    expect(await MODES[mode](desk, "second")).toBe("Still here.");
    return {
      shown,
      requests,
      results: resultsIn(requests.at(-1)),
      reads: lookup.runs,
      writes: order.runs,
    };
  }
  const done = { text: "Done." };

  test("arguments that are not JSON run nothing, and the model is told why", async () => {
    const { reads, results, shown } = await play(
      calling("look_up", "{month: 3"),
      calling("look_up", { month: 3 }),
      done,
    );
    expect(results[0]).toMatchObject({
      code: "invalid_arguments",
      error: expect.stringContaining("JSON"),
    });
    expect(reads).toEqual([{ month: 3 }]);
    expect(shown).toBe("Done.");
  });

  test.each([
    ['{"item":"Please cancel my leave on', "length"],
    ['{"item":"Please cancel my leave on', "tool_calls"],
    ['{"item":"Please cancel my leave on', null],
    ["", "length"],
    ["", null],
    ['{"item":{"lc":1,"type":"constructor","id":["x","y"],"kwargs":{}}}', "tool_calls"],
  ])("a call cut off at %j, ending %s, runs nothing", async (args, finish) => {
    const { writes, results } = await play(
      { ...calling("place_order", args), finish },
      { text: "That failed." },
    );
    expect(writes).toEqual([]);
    expect(results).toMatchObject([{ ok: false, code: "invalid_arguments" }]);
  });

  test.each(["length", null])("an answer that is cut off (%s) says so", async (finish) => {
    const { shown } = await play({ text: "Your balance is 1", finish });
    expect(shown).toMatch(/^Your balance is ….*cut off/s);
  });

  test("slips with one reading are repaired without another round trip", async () => {
    const calls = ["", { month: null }, { month: "3" }, { tags: '["a","b"]' }, { item: '["a"]' }];
    const { reads, requests } = await play(
      { calls: calls.map((args) => ({ name: "look_up", args })) },
      done,
    );
    expect(reads).toHaveLength(5);
    expect(reads).toEqual(
      expect.arrayContaining([{}, { month: 3 }, { tags: ["a", "b"] }, { item: '["a"]' }]),
    );
    expect(requests).toHaveLength(2);
  });

  test.each([13, "October"])("month %j names the field, the rule and an example", async (month) => {
    const { results, reads } = await play(calling("look_up", { month }), done);
    expect(results[0].error).toMatch(/^month: .*(12|number)/);
    expect(results[0].hint).toContain('A valid example: {"month":1}');
    expect(reads).toEqual([]);
  });

  test("an unknown tool gets the nearest names", async () => {
    const { results } = await play(
      { calls: [{ name: "lookup" }, { name: "no such.tool!" }] },
      done,
    );
    expect(results).toMatchObject([
      { code: "unknown_tool", hint: expect.stringMatching(/are look_up,/) },
      { code: "unknown_tool" },
    ]);
  });

  test("missing, repeated and reused ids each get their own result", async () => {
    const call = (id: string | null, month: number) => ({ name: "look_up", id, args: { month } });
    const { reads, results } = await play(
      { calls: [call(null, 1), call(null, 2), call("a", 3), call("a", 4)] },
      { calls: [call("a", 5)] },
      done,
    );
    expect(reads.map(({ month }) => month).sort()).toEqual([1, 2, 3, 4, 5]);
    expect(new Set(results.map(({ id }: { id: string }) => id)).size).toBe(5);
  });

  test.each([
    '<tool_call>{"name": "look_up", "arguments": {}}</tool_call>',
    '```json\n{"name": "look_up", "parameters": {"month": 3}}\n```',
    "look_up(month=3)",
    "Tool: look_up\nArguments: month=3",
    "[look_up month=3]",
    '{"tool_name":"x","tool_input":{}}',
  ])("a call written as %j is never shown", async (text) => {
    const { shown, reads } = await play({ text }, calling("look_up"), done);
    expect(shown).toBe("Done.");
    expect(reads).toHaveLength(1);
  });

  test("an empty reply is asked again once, then gets a plain message", async () => {
    const { shown, requests } = await play({ text: " " });
    expect(requests).toHaveLength(2);
    expect(shown).toMatch(/^Sorry.*ticket/);
  });

  test("the same call forever is stopped, with the offer of a ticket", async () => {
    const { shown, reads } = await play(calling("look_up", { month: 3 }));
    expect(reads).toHaveLength(3);
    expect(shown).toMatch(/stopped.*ticket/);
  });
});

test("ever-changing calls stop at the step limit", async () => {
  const { tool, runs } = spyTool("look_up", "read");
  const { desk } = await scriptedDesk(() => calling("look_up", { item: `${runs.length}` }), {
    tools: [tool],
  });
  expect((await desk.ask("go")).answer).toMatch(/stopped/);
  expect(runs).toHaveLength(12);
});

test("a permitted tool that was not offered runs", async () => {
  const spies = Array.from({ length: 300 }, (_, n) => spyTool(`probe_${n}`, "read"));
  const { desk, provider } = await scriptedDesk([calling("probe_299"), { text: "Done." }], {
    tools: spies.map(({ tool }) => tool),
  });
  await desk.ask("hello");
  expect(JSON.stringify(provider.requests[0].tools)).not.toContain("probe_299");
  expect(spies[299].runs).toHaveLength(1);
});

test.each<[string, Scripted]>([
  ["says nothing", { text: "" }],
  ["is cut off", { text: "Your order", finish: "length" }],
  ["goes in circles", calling("get_holidays")],
])("when the model %s after a write, the user still learns of it", async (_, reply) => {
  const { desk } = await scriptedDesk([calling("place_order"), reply], {
    tools: [spyTool("place_order", "write").tool],
  });
  const { threadId, pending } = await desk.ask("go");
  expect(
    (await desk.resume({ threadId, decisions: { [pending[0].id]: "approve" } })).answer,
  ).toContain(String.raw`place\_order-1`);
});

test("a model that repeats a read which worked still leaves the user with its result", async () => {
  const { desk } = await scriptedDesk([calling("get_leave_balance")]);
  expect((await desk.ask("go")).answer).toMatch(/12 days.*stopped/s);
});
