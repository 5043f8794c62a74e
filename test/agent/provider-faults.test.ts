import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { describe, expect, onTestFinished, test } from "vitest";
import { examine } from "../../src/app/doctor.js";
import type { Turn } from "../../src/index.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { startAnthropic, startResponses } from "../support/native-providers.js";
import { type Body, calling, type Scripted, startProvider } from "../support/provider.js";
import { spyTool } from "../support/tools.js";

const QUESTION = "How much earned leave do I have?";
const done = { text: "Done." };
const impatient = { settings: { agent: { modelTimeoutMs: 700 } } };

test.each<[string, Scripted]>([
  ["429", { status: 429 }],
  ["429 with Retry-After", { status: 429, headers: { "retry-after": "0.05" } }],
  ["500", { status: 500 }],
  ["a reset", { fault: "reset" }],
  ["a break in mid-answer", { text: "Your balance is 1", fault: "break" }],
])("%s once is retried", async (_, fault) => {
  const { desk } = await scriptedDesk([fault, done]);
  let shown = "";
  for await (const event of desk.stream(QUESTION)) {
    if (event.type === "restart") shown = "";
    if (event.type === "token") shown += event.text;
  }
  expect(shown).toBe("Done.");
});

test.each<[string, Scripted, number]>([
  ["500", { status: 500 }, 4],
  ["resets", { fault: "reset" }, 4],
  ["silence", { fault: "silence" }, 1],
  ["429 with a long Retry-After", { status: 429, headers: { "retry-after": "60" } }, 1],
  ["a wrong key", { status: 401 }, 1],
  ["a wrong model name", { status: 404 }, 1],
])("after lasting %s the offline model answers, and says so", async (_, fault, mostRequests) => {
  const { desk, provider } = await scriptedDesk([fault], impatient);
  const turn = await desk.ask(QUESTION);
  expect(turn.answer).toMatch(/12 days.*unavailable.*offline/s);
  expect(turn.answer).not.toMatch(/exploded|\b[45]0\d\b/);
  expect(provider.requests.length).toBeLessThanOrEqual(mostRequests);
});

test.each<[Scripted, string]>([
  [{ status: 401 }, "OPENAI_API_KEY"],
  [{ status: 404 }, "HRDESK_MODEL"],
  [{ text: "Nine to five." }, "without a tool call"],
  [calling("get_opening_hours", { city: "Paris" }), "returned a tool call"],
])("doctor tells the operator about %j", async (reply, detail) => {
  const provider = await startProvider([reply]);
  onTestFinished(provider.close);
  const findings = await examine({ env: await freshEnv(provider.env) });
  expect(findings.find(({ subject }) => subject === "model")?.detail).toContain(detail);
});

test.each<Scripted>([
  { status: 400, error: { code: "content_filter", message: "The response was filtered" } },
  { text: "", finish: "content_filter" },
])("a filtered report is not retried, and is offered the confidential route", async (reply) => {
  const { desk, provider } = await scriptedDesk([reply]);
  const { answer, pending } = await desk.ask("Words that no detector knows: zxqv.");
  expect(answer).toMatch(/confidential/i);
  expect(pending.map(({ name }) => name)).not.toContain("raise_ticket");
  expect(provider.requests).toHaveLength(1);
});

test("a history over the context window is trimmed until it fits", async () => {
  const tooLong = { status: 400, error: { code: "context_length_exceeded", message: "Too long" } };
  const { desk, provider } = await scriptedDesk(({ messages }) =>
    JSON.stringify(messages.slice(1)).length > 5000 ? tooLong : done,
  );
  for (let n = 0; n < 7; n++) {
    expect((await desk.ask(`question ${n} ${"x".repeat(900)}`, { threadId: "t" })).answer).toBe(
      "Done.",
    );
  }
  expect(provider.requests.at(-1).messages.at(-1).content).toContain("question 6");
  expect(provider.requests.at(-1).messages[1].content).toContain("Summary");
});

const approve = ({ threadId, pending }: Turn) => ({
  threadId,
  decisions: { [pending[0].id]: "approve" as const },
});

test("a thought signature goes back with its call, after a restart", async () => {
  const extra = { extra_content: { google: { thought_signature: "opaque" } } };
  const tools = [spyTool("place_order", "write").tool];
  const { desk, provider, env } = await scriptedDesk(
    [{ calls: [{ name: "place_order", extra }] }, done],
    { tools },
  );
  const turn = await desk.ask("go");
  await desk.close();
  await (await testDesk({ env, tools })).resume(approve(turn));
  expect(provider.requests[1].messages.at(-2).tool_calls).toMatchObject([extra]);
});

test("a provider that refuses unsigned calls gets prefetched results as text, and refuses only once", async () => {
  const unsigned = {
    status: 400,
    error: { message: "Function call is missing a thought_signature" },
  };
  const { desk, provider } = await scriptedDesk(
    ({ messages }) => (messages.some((m: Body) => m.tool_calls) ? unsigned : done),
    { settings: { agent: { prefetch: true } } },
  );
  for (const _ of [1, 2]) expect((await desk.ask(QUESTION)).answer).toBe("Done.");
  expect(provider.requests).toHaveLength(3);
  expect(provider.requests[2].messages.at(-1).content).toMatch(/get_leave_balance.*12/);
});

describe("Anthropic", () => {
  const answer = { blocks: [done], stop: "end_turn" };

  test("thinking blocks survive a confirmation, and repeated ids are told apart", async () => {
    const { tool, runs } = spyTool("place_order", "write");
    const call = (item: string) => ({
      id: "toolu_1",
      name: "place_order",
      json: JSON.stringify({ item }),
    });
    const api = await startAnthropic([
      {
        blocks: [{ thinking: "Hmm.", signature: "signed" }, call("a"), call("b")],
        stop: "tool_use",
      },
      answer,
    ]);
    const env = await freshEnv({
      HRDESK_MODEL: "anthropic:claude-sonnet-4-5",
      ANTHROPIC_API_KEY: "test",
      ANTHROPIC_BASE_URL: api.url,
    });
    const desk = await testDesk({ env, tools: [tool] });
    expect((await desk.resume(approve(await desk.ask("go")))).answer).toMatch(
      /^Done\.\n\n.*order-1/s,
    );
    expect(api.requests[1].messages[1].content[0]).toEqual({
      type: "thinking",
      thinking: "Hmm.",
      signature: "signed",
    });
    expect([runs, api.refusals]).toEqual([[{ item: "a" }], []]);
  });

  test("a call cut off by max_tokens runs nothing", async () => {
    const api = await startAnthropic([
      {
        blocks: [{ id: "toolu_1", name: "place_order", json: '{"item":"Please' }],
        stop: "max_tokens",
      },
      answer,
    ]);
    const model = new ChatAnthropic({
      model: "claude-sonnet-4-5",
      apiKey: "test",
      anthropicApiUrl: api.url,
    });
    const turn = await (
      await testDesk({ model, tools: [spyTool("place_order", "write").tool] })
    ).ask("go");
    expect(turn).toMatchObject({
      answer: expect.stringMatching(/This was not done/),
      pending: [],
      calls: [{ result: { code: "invalid_arguments" } }],
    });
  });

  test("with thinking on, prefetched results are accepted", async () => {
    const api = await startAnthropic([answer]);
    const model = new ChatAnthropic({
      model: "claude-sonnet-4-5",
      apiKey: "test",
      anthropicApiUrl: api.url,
      thinking: { type: "enabled", budget_tokens: 1024 },
    });
    expect((await (await testDesk({ model })).ask(QUESTION)).answer).toBe("Done.");
    expect(JSON.stringify(api.requests[0].messages)).toMatch(/get_leave_balance.*12/);
  });
});

describe("OpenAI's Responses API", () => {
  const message = (text: string) => ({
    type: "message",
    id: "msg_1",
    role: "assistant",
    content: [{ type: "output_text", text, annotations: [] }],
  });
  const modelAt = (url: string) =>
    new ChatOpenAI({
      model: "gpt-5",
      apiKey: "test",
      useResponsesApi: true,
      configuration: { baseURL: url },
    });

  test("reasoning goes back with its call, also when a call id is reused", async () => {
    const reasoning = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "opaque" };
    const call = {
      type: "function_call",
      id: "fc_1",
      call_id: "call_1",
      name: "look_up",
      arguments: "{}",
    };
    const api = await startResponses([
      { output: [reasoning, call] },
      { output: [{ ...call, id: "fc_2" }] },
      { output: [message("Done.")] },
    ]);
    const { tool, runs } = spyTool("look_up", "read");
    expect(
      (await (await testDesk({ model: modelAt(api.url), tools: [tool] })).ask("go")).answer,
    ).toBe("Done.");
    expect(api.requests[2].input).toContainEqual(
      expect.objectContaining({ encrypted_content: "opaque" }),
    );
    expect([runs.length, api.refusals]).toEqual([2, []]);
  });

  test("an incomplete answer says so", async () => {
    const api = await startResponses([
      { output: [message("Your balance is 1")], incomplete: "max_output_tokens" },
    ]);
    expect((await (await testDesk({ model: modelAt(api.url) })).ask("go")).answer).toMatch(
      /cut off/,
    );
  });
});

test("an endpoint that cannot stream is found out once, and then asked for whole replies", async () => {
  const { desk, provider } = await scriptedDesk(({ messages }) => ({
    ...(messages.at(-1).role === "tool" ? done : calling("get_holidays")),
    unstreamed: true,
  }));
  expect(await desk.ask("go")).toMatchObject({
    answer: "Done.",
    calls: [{ result: { ok: true } }],
  });
  expect(provider.requests.map(({ stream }) => stream)).toEqual([true, false, false]);
});

test("a turn that is stopped while it waits to retry throws the stop's own reason", async () => {
  const stop = new AbortController();
  const reason = new Error("the lease was lost");
  const { desk } = await scriptedDesk(() => {
    setTimeout(() => stop.abort(reason), 200);
    return { status: 429, headers: { "retry-after": "5" } };
  });
  await expect(desk.ask("Hello", { signal: stop.signal })).rejects.toBe(reason);
});
