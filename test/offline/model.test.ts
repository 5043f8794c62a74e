import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { resultMessage } from "../../src/models/messages.js";
import { failure, type ToolResult } from "../../src/pipeline/result.js";
import { defineTool } from "../../src/pipeline/tool.js";
import { PLAIN_DOMAIN } from "../../src/offline/domain.js";
import { offlineFor } from "../../src/offline/index.js";
import { useOfflineModel } from "../support/offline.js";

const tool = (name: string, description: string, shape: z.ZodRawShape, extra = {}) =>
  defineTool({
    name,
    description,
    input: z.object(shape),
    effect: "read",
    run: () => ({}),
    ...extra,
  });

const { reply, predict, offline, audienceOf } = useOfflineModel({
  tools: [
    tool("find_locker", "Use this when the employee asks where their locker is.", {
      floor: z.int(),
    }),
    tool(
      "reserve_desk",
      "Reserves a hot desk.",
      { site: z.enum(["Pune", "New York"]), date: z.iso.date() },
      { effect: "write" },
    ),
    tool("get-sum", "Returns the sum of two numbers", { a: z.number(), b: z.number() }),
    tool("echo", "Echoes back the input", { message: z.string() }),
    tool("get_weather", "The forecast for a city.", { city: z.string() }),
    tool("canteen", "Food.", {}, { examples: ["what is for lunch", "show today's menu"] }),
    tool("gym_pass", "Shows a gym pass.", {}, { fill: () => Promise.reject(new Error("secret")) }),
  ],
});

async function carryOn(...messages: BaseMessage[]) {
  const model = await offline().modelFor(await audienceOf());
  return model.invoke(messages);
}

function ran(name: string, result: ToolResult, args = {}): BaseMessage[] {
  const call = { id: name, name, args };
  return [new AIMessage({ content: "", tool_calls: [call] }), resultMessage(call, result)];
}

describe("a user's own tools", () => {
  test.each([
    ["where is my locker on floor 3?", "find_locker", { floor: 3 }],
    [
      "reserve a desk in new york next Monday",
      "reserve_desk",
      { site: "New York", date: "2026-10-05" },
    ],
    ["run get-sum on 4 and 5.5", "get-sum", { a: 4, b: 5.5 }],
    ['echo "good day"', "echo", { message: "good day" }],
    ["what's the weather in Lisbon?", "get_weather", { city: "Lisbon" }],
    ["what's for lunch today?", "canteen", {}],
  ])("%s", async (text, name, args) => {
    expect((await reply(text)).calls).toEqual([[name, args]]);
  });

  test("asks for what is missing, and takes the reply", async () => {
    const question = new HumanMessage("where is my locker?");
    const asked = await carryOn(question);
    expect(asked.text).toContain("floor");
    const { tool_calls } = await carryOn(question, asked, new HumanMessage("2"));
    expect(tool_calls).toMatchObject([{ name: "find_locker", args: { floor: 2 } }]);
  });

  test("neither a question nor a negation starts a write", async () => {
    expect((await reply("where is my desk in Pune today?")).calls).toEqual([]);
    expect((await reply("don't reserve a desk in Pune today")).calls).toEqual([]);
    expect((await reply("cancel my reserved desk in Pune today")).calls).toEqual([]);
  });

  test("a filler that throws is not heard", async () => {
    expect((await reply("show my gym pass")).text).toMatch(/^I could not work out/);
  });

  test("words a result with no renderer, and says when it is old or cut", async () => {
    const result = {
      ok: true,
      locker_id: "B*7",
      keys: [{ kind: "spare", held: true }],
      stale: true,
      age_seconds: 600,
      hint: "Tell the user",
      truncated: { cut: ["keys"] },
    } as const;
    const { text } = await carryOn(
      new HumanMessage("my locker on floor 2"),
      ...ran("find_locker", result),
    );
    expect(text).toMatch(/^- Locker id: B\\\*7\n- Keys: ?\n {2}- Kind: spare, Held: yes\n/);
    expect(text).toMatch(/10 minutes ago[^]*only part/);
    expect(text).not.toContain("Tell the user");
  });
});

describe("taking over a turn", () => {
  const booking = new HumanMessage("book Monday off");

  test("runs only the reads that are missing", async () => {
    const next = await carryOn(
      new HumanMessage("When is payday? And my leave balance?"),
      ...ran("get_next_payday", { ok: true }),
    );
    expect(next.tool_calls?.map(({ name }) => name)).toEqual(["get_leave_balance"]);
  });

  test("never repeats a write, or asks again for a declined one", async () => {
    const declined = failure("declined", "You declined this.", "Stop.");
    expect(await carryOn(booking, ...ran("request_leave", declined))).toMatchObject({
      content: "You declined this.",
      tool_calls: [],
    });
    const other = await carryOn(booking, ...ran("reserve_desk", { ok: true, desk: 4 }));
    expect(other).toMatchObject({
      content: 'Done. I used "reserve desk".\n\n- Desk: 4',
      tool_calls: [],
    });
  });

  test("does not word a guess", async () => {
    const [guess, result] = ran("find_locker", { ok: true, result: "B7" });
    guess!.response_metadata = { guesses: ["find_locker"] };
    const { text } = await carryOn(new HumanMessage("thanks"), guess!, result!);
    expect(text).toMatch(/^You are welcome/);
  });

  test("words what is there, though it does not follow the question", async () => {
    const { text } = await carryOn(
      new HumanMessage("¿Dónde está?"),
      ...ran("find_locker", { ok: true, result: "B7" }),
    );
    expect(text).toBe("B7");
  });
});

describe("prefetch", () => {
  test.each([
    ["how much leave is left, and when is payday?", ["get_leave_balance", "get_next_payday"]],
    ["how many days off have I used?", ["get_leave_balance", "list_leave_requests"]],
    ["what is my salary?", ["get_payslip"]],
    ["How much leave do I have left?", ["get_leave_balance"]],
  ])("%s", async (text, reads) => {
    expect(await predict(text)).toEqual(reads);
  });

  test.each([
    "book Monday off",
    "pay my electricity bill",
    "what do I need to make pancakes",
    "what is Arjun's salary?",
    "my manager told everyone my salary",
    "where is my locker on floor 3?",
  ])("reads nothing: %s", async (text) => {
    expect(await predict(text)).toEqual([]);
  });

  const marked = async (...messages: BaseMessage[]) =>
    (await offline().predictReads(messages, await audienceOf())).map(
      ({ name, guess }) => `${name.replace(/.*__/, "")}${guess ? "?" : ""}`,
    );

  test.each([
    ["how many days off have I used?", ["get_leave_balance?", "list_leave_requests?"]],
    ["is the office open on Christmas Day?", ["is_working_day", "get_holidays?"]],
    ["is the office open on Friday?", ["is_working_day"]],
  ])("only what was asked for is no guess: %s", async (text, reads) => {
    expect(await marked(new HumanMessage(text))).toEqual(reads);
  });

  test("a ticket that is named is read, and not only listed", async () => {
    const reads = await marked(new HumanMessage("I raised HR-0007 last week. Any progress?"));
    expect(reads[0]).toBe("get_ticket");
  });

  test("arguments that were only inferred bring the plain call too, as a guess", async () => {
    const readsFor = async (text: string) =>
      offline().predictReads([new HumanMessage(text)], await audienceOf("E1043"));
    expect(await readsFor("privilege leave balance?")).toEqual([
      { name: "get_leave_balance", args: { leave_type: "Earned Leave" } },
      { name: "get_leave_balance", args: {}, guess: true },
    ]);
    expect(await readsFor("earned leave balance?")).toHaveLength(1);
  });

  test("a clause that its story casts doubt on is only a guess", async () => {
    const text = "I've been called up for jury service, will I still be paid?";
    const reads = await marked(new HumanMessage(text));
    expect(reads).toContainEqual(expect.stringMatching(/^search_policies/));
    expect(reads).not.toContain("get_next_payday");
  });

  test.each([
    ["who is my manger", "get_my_profile"],
    ["what is my salery", "get_payslip"],
    ["How much did Medicare take out of my May paycheck?", "get_payslip"],
  ])("sees past a slip or a name: %s", async (text, read) => {
    expect(await predict(text)).toContain(read);
  });

  test("a companion stays a guess beside another call to its tool", async () => {
    const text = "How many days off have I used? Also show my rejected leave requests.";
    expect(await marked(new HumanMessage(text))).toEqual([
      "get_leave_balance?",
      "list_leave_requests?",
      "list_leave_requests",
    ]);
  });

  test("a few words in reply to a language model's question are only a guess", async () => {
    const after = (answer: string) =>
      marked(new HumanMessage("hello"), new AIMessage(answer), new HumanMessage("leave balance"));
    expect(await after("What should the ticket be about?")).toEqual(["get_leave_balance?"]);
    expect(await after("Hello.")).toEqual(["get_leave_balance"]);
  });

  test.each([
    ["what did I take home in augest?", "E1042", { month: "2026-08" }],
    ["when is Good Friday in 2027?", "E2001", { year: 2027 }],
  ])("fills in the arguments: %s", async (text, as, args) => {
    const reads = await offline().predictReads([new HumanMessage(text)], await audienceOf(as));
    expect(reads.map((read) => read.args)).toEqual([args]);
  });

  test("reads a message once, for its offer and its reads together", async () => {
    const read = vi.fn(PLAIN_DOMAIN.router.read);
    const counted = offlineFor({ ...PLAIN_DOMAIN, router: { ...PLAIN_DOMAIN.router, read } });
    const audience = await audienceOf();
    await counted.offerFor("when is payday?", audience);
    await counted.predictReads([new HumanMessage("when is payday?")], audience);
    expect(read.mock.calls).toEqual([["when is payday?"]]);
  });
});

test("finds a question at the end of the longest message", async () => {
  const { calls } = await reply(`${"The quick brown fox jumps. ".repeat(730)}When is payday?`);
  expect(calls).toEqual([["get_next_payday", {}]]);
});

test("any text gets words or a call", async () => {
  const word = fc.constantFrom(
    ...'book cancel leave and not , . ? : 31 Feb 2026-13-45 HR-1 ticket reply payslip half constructor __proto__ \n " ( %'.split(
      " ",
    ),
  );
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(word).map((words) => words.join(" ")),
  );
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const answer = await reply(text);
      expect(answer.calls.length > 0 || !["", "Done."].includes(answer.text)).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("a read and a write whose names are alike", () => {
  const own = useOfflineModel({
    tools: [
      tool("list_expenses", "Lists claims.", {}, { examples: ["show my expense claims"] }),
      tool("claim_expense", "Files one.", {}, { effect: "write", examples: ["claim an expense"] }),
    ],
  });

  test.each([
    ["Show my expense claims", "list_expenses"],
    ["Claim an expense", "claim_expense"],
  ])("their examples decide that %s is %s", async (text, name) => {
    expect((await own.reply(text)).calls).toEqual([[name, {}]]);
  });
});

describe("a user's personal read", () => {
  const examples = ["show my share options", "how many share options have vested"];
  const own = useOfflineModel({
    tools: [tool("get_options", "Shows options.", {}, { sensitivity: "personal", examples })],
  });

  test("is prefetched only for a clear question", async () => {
    expect(await own.predict("show me my share options")).toContain("get_options");
    expect(await own.predict("what are the options for lunch")).not.toContain("get_options");
  });
});
