import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { type HelpdeskOptions, ToolError } from "../../../src/index.js";
import { scriptedDesk, testDesk } from "../../support/desk.js";
import { startAnthropic } from "../../support/native-providers.js";
import { type Body, calling, type Script, type Scripted } from "../../support/provider.js";
import { talkTo } from "../../support/talk.js";
import { spyTool } from "../../support/tools.js";

const HANDLER = "E9002";
const WORDS = "A colleague keeps calling me Zebrafish in front of clients";
const SECRET = /Zebrafish/i;
const SHOW = "show my confidential cases";
const done = { text: "Here you are." };
const prefetching = { agent: { prefetch: true } };

/** A desk with one filed case. Nothing that its provider ever gets may hold the case's words. */
async function withCase(script: Script, options?: HelpdeskOptions) {
  const scripted = await scriptedDesk(script, options);
  const filed = await scripted.desk.callTool("report_concern", { summary: WORDS }, { as: "E1042" });
  onTestFinished(() => {
    expect(scripted.provider.requests).not.toEqual([]);
    expect(JSON.stringify(scripted.provider.requests)).not.toMatch(SECRET);
  });
  return { ...scripted, caseId: String(filed.case_id), chat: talkTo(scripted.desk, HANDLER) };
}

/** Replies by what the user just said, and otherwise answers. */
const on =
  (replies: Record<string, Scripted>) =>
  ({ messages }: Body) =>
    replies[messages.at(-1).content] ?? done;

test("code shows a prefetched case, streamed and stored, and the model gets its id", async () => {
  const { desk, provider, caseId } = await withCase([done], { settings: prefetching });
  let streamed = "";
  for await (const event of desk.stream(SHOW, { as: HANDLER, threadId: "t" }))
    if (event.type === "token") streamed += event.text;
  expect(streamed).toMatch(/^Here you are\.\n\n.*Zebrafish/s);
  const { values } = await desk.graph.getState({ configurable: { thread_id: "t" } });
  expect(values.messages.at(-1).text).toBe(streamed);

  expect((await desk.ask("Thanks", { as: HANDLER, threadId: "t" })).answer).toBe(done.text);
  expect(JSON.stringify(provider.requests[0])).toContain(caseId);
  expect(JSON.stringify(provider.requests)).not.toMatch(/Priya|E1042/);
  expect(provider.requests[1].messages.at(-2).content).toBe(done.text);
});

test("a handler can reply to the first one", async () => {
  const { desk, chat, caseId } = await withCase(({ messages }) => {
    const { content } = messages.at(-1);
    if (content === SHOW) return calling("get_cases");
    if (!content.startsWith("reply")) return { text: "" };
    const [case_id] = JSON.stringify(messages).match(/CASE-\w+/) ?? [];
    return calling("reply_to_case", { case_id, message: "We are looking into it" });
  });
  expect(await chat.say(SHOW)).toMatchObject({
    answer: expect.stringMatching(SECRET),
    usage: { modelCalls: 2 },
  });
  await chat.say("reply to the first one: We are looking into it");
  expect((await chat.confirm()).answer).toContain(caseId);
  const seen = await desk.callTool("get_cases", { case_id: caseId }, { as: "E1042" });
  expect(JSON.stringify(seen)).toContain("We are looking into it");
});

test("what is read before a confirmation is shown with it, once", async () => {
  const tools = [spyTool("place_order", "write").tool];
  const { chat } = await withCase([calling("get_cases"), calling("place_order"), done], { tools });
  expect((await chat.say("go")).answer).toMatch(SECRET);
  expect((await chat.confirm()).answer).not.toMatch(SECRET);
});

test.each<[string, Scripted]>([
  ["the offline fallback", { status: 401 }],
  ["a model that goes in circles", calling("get_cases")],
  ["a reply that is cut off", { text: "Here y", finish: "length" }],
  ["a call written as text", { text: "<tool_call>get_cases</tool_call>" }],
])("a case shown by %s stays out of later turns", async (_, reply) => {
  let first = true;
  const { chat } = await withCase(() => (first ? reply : done), { settings: prefetching });
  expect((await chat.say(SHOW)).answer.match(/Zebrafish/g)).toHaveLength(1);
  first = false;
  expect((await chat.say("Thanks")).answer).toBe(done.text);
});

test("nor is it in folded calls, or in the summary of trimmed turns", async () => {
  const unsigned = { status: 400, error: { message: "Missing a thought_signature" } };
  const { chat, provider } = await withCase(
    ({ messages }) => (messages.some((m: Body) => m.tool_calls) ? unsigned : { text: "" }),
    { settings: { agent: { prefetch: true, historyTokens: 1000 } } },
  );
  await chat.say(SHOW, "x".repeat(2500));
  expect(JSON.stringify(provider.requests)).toMatch(/get_cases \{\} gave.*Summary of our/s);
});

test("nor is it sent after the handler has lost the role, or its tool is gone", async () => {
  const { tool } = spyTool("read_diary", "read", { sensitivity: "confidential", run: () => WORDS });
  const calls = [{ name: "read_diary" }, { name: "get_cases" }];
  const { desk, env } = await withCase(on({ go: { calls } }), { tools: [tool] });
  const { threadId, answer } = await desk.ask("go", { as: HANDLER });
  expect(answer.match(/Zebrafish/g)).toHaveLength(2);
  const later = await testDesk({ env, settings: { confidential: { handlers: ["E9001"] } } });
  expect((await later.ask("Thanks", { as: HANDLER, threadId })).answer).toBe(done.text);
});

test("a thread in which a model once read a case, and quoted it, gives none of it away again", async () => {
  const { desk, provider } = await withCase([done]);
  const using = (id: string, name: string, args: Record<string, string>, result: object) => [
    new AIMessage({ content: "", tool_calls: [{ id, name, args }] }),
    new ToolMessage({ tool_call_id: id, name, content: JSON.stringify({ ok: true, ...result }) }),
  ];
  const messages = [
    new HumanMessage("Hello"),
    new AIMessage("Good morning."),
    new HumanMessage(SHOW),
    ...using("a", "get_cases", {}, { own: { cases: [{ case_id: "CASE-1", summary: WORDS }] } }),
    new AIMessage("Someone is being called Zebrafish."),
    new HumanMessage("What does the policy say?"),
    ...using("b", "search_policies", { query: "called zebrafish" }, { query: "called zebrafish" }),
    new AIMessage("Calling someone Zebrafish is bullying."),
    new HumanMessage("Thanks"),
  ];
  await desk.graph.invoke(
    { messages },
    { context: { as: HANDLER }, configurable: { thread_id: "t" } },
  );
  expect(JSON.stringify(provider.requests)).toMatch(/Good morning.*CASE-1.*What does the policy/);
});

test("words that were filed without the provider do not reach it afterwards", async () => {
  const { desk, env } = await withCase([done]);
  const offline = await testDesk({ env: { ...env, HRDESK_MODEL: "offline" } });
  const said = "I want to report harassment: my manager calls me Zebrafish every day";
  const { threadId, pending } = await offline.ask(said, { as: "E1043" });
  const filed = await offline.resume({
    threadId,
    as: "E1043",
    decisions: { [pending[0].id]: "approve" },
  });
  expect(filed.calls).toMatchObject([{ name: "report_concern", result: { ok: true } }]);
  expect((await desk.ask("Thanks", { as: "E1043", threadId })).answer).toBe(done.text);
});

test("a sub-agent gets none of it, and its report passes none on", async () => {
  const { tool } = spyTool("look_up", "read", { group: "office" });
  const delegating = [calling("ask_office", { task: "list" }), calling("get_cases")];
  const { chat } = await withCase(
    [...delegating, done, done, ...delegating, { status: 401 }, done],
    {
      tools: [tool],
      settings: { selection: { delegate: ["office"] } },
    },
  );
  expect((await chat.say("go")).answer).toMatch(SECRET);
  const { calls } = await chat.say("again");
  expect(calls[0]).toMatchObject({
    name: "ask_office",
    result: { report: expect.stringMatching(SECRET) },
  });
  expect((await chat.say("Thanks")).answer).toBe(done.text);
});

test("the embeddings endpoint gets none of it", async () => {
  const embedded: string[] = [];
  const server = createServer(async (request, response) => {
    const { input }: Body = await json(request);
    embedded.push(...input);
    const data = input.map((_: string, index: number) => ({ index, embedding: [1, 0] }));
    response.end(JSON.stringify({ data }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const { desk, chat } = await withCase(on({ go: calling("get_cases") }), {
    settings: { selection: { strategy: "retrieval", embeddings: { url, model: "toy" } } },
  });
  await desk.searchTools("holidays", { as: HANDLER });
  await chat.say("go", "and then?");
  expect(embedded.join()).toContain(done.text);
  expect(embedded.join()).not.toMatch(SECRET);
});

test("an error is shown by code too, and the model gets its code and hint", async () => {
  const { tool } = spyTool("read_diary", "read", {
    sensitivity: "confidential",
    run: () => Promise.reject(new ToolError("rejected", `Locked: ${WORDS}`, "Wait.", { WORDS })),
  });
  const { chat, provider } = await withCase(on({ go: calling("read_diary") }), { tools: [tool] });
  expect((await chat.say("go")).answer).toMatch(/Locked.*Zebrafish/);
  await chat.say("Thanks");
  expect(provider.requests[1].messages.at(-1).content).toMatch(/rejected.*Wait/);
});

test("so is the notice of a write whose turn was stopped", async () => {
  const stop = new AbortController();
  const { tool } = spyTool("seal_diary", "write", {
    sensitivity: "confidential",
    run: () => ({ sealed: WORDS }),
  });
  const { desk } = await withCase(
    ({ messages }) => {
      if (messages.at(-1).role === "tool") stop.abort();
      return messages.at(-1).content === "go" ? calling("seal_diary") : done;
    },
    { tools: [tool] },
  );
  const { threadId, pending } = await desk.ask("go");
  const decisions = { [pending[0].id]: "approve" as const };
  await expect(desk.resume({ threadId, decisions, signal: stop.signal })).rejects.toThrow("abort");
  expect((await desk.ask("Well?", { threadId })).answer).toMatch(/went through.*Zebrafish/s);
  await desk.ask("Thanks", { threadId });
});

test("Claude's thinking still holds when a case was shown with a confirmation", async () => {
  const { env, desk: first } = await withCase([done]);
  await first.ask("Hello");
  const using = (name: string) => ({
    blocks: [{ thinking: "" }, { id: `toolu_${name}`, name, json: "{}" }],
    stop: "tool_use",
  });
  const api = await startAnthropic([
    using("get_cases"),
    using("place_order"),
    { blocks: [done], stop: "end_turn" },
  ]);
  const claude = { HRDESK_MODEL: "anthropic:claude-opus-5-5", ANTHROPIC_API_KEY: "test" };
  const desk = await testDesk({
    env: { ...env, ...claude, ANTHROPIC_BASE_URL: api.url },
    tools: [spyTool("place_order", "write").tool],
  });
  const chat = talkTo(desk, HANDLER);
  expect((await chat.say("go")).answer).toMatch(SECRET);
  expect((await chat.confirm()).answer).toMatch(/^Here you are/);
  expect(JSON.stringify(api.requests[2]).match(/bound:/g)).toHaveLength(2);
  expect(JSON.stringify(api.requests)).not.toMatch(SECRET);
  expect(api.refusals).toEqual([]);
});

test("in any order of replies, faults and confirmations, no request holds a case's words", async () => {
  const replies = fc.constantFrom<Scripted>(
    done,
    { text: "" },
    { status: 401 },
    { text: "Here y", finish: "length" },
    { text: "One moment.", ...calling("get_cases") },
    { calls: [{ name: "get_cases" }, { name: "place_order" }] },
    calling("place_order"),
    calling("get_holidays"),
  );
  let script: Scripted[] = [];
  const { desk, provider } = await withCase(() => script.shift() ?? done, {
    tools: [spyTool("place_order", "write").tool],
    settings: { agent: { prefetch: true, historyTokens: 800 } },
  });
  const moves = fc.array(fc.constantFrom(SHOW, "go", "yes"), { minLength: 3, maxLength: 3 });
  for (const [scripted, said] of fc.sample(fc.tuple(fc.array(replies, { minLength: 6 }), moves), {
    seed: 1,
    numRuns: 8,
  })) {
    script = scripted;
    const chat = talkTo(desk, HANDLER);
    for (const text of said)
      if ((await chat.say(text)).pending[0] && text !== "go") await chat.confirm();
  }
  expect(JSON.stringify(provider.requests)).toMatch(/CASE-/);
});
