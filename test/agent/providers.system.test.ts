import { ChatAnthropic } from "@langchain/anthropic";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { AzureChatOpenAI, ChatOpenAI } from "@langchain/openai";
import { initChatModel } from "langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { examine } from "../../src/app/doctor.js";
import type { HelpdeskOptions } from "../../src/index.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { startAnthropic, startResponses } from "../support/native-providers.js";
import { type Body, calling, type Scripted, startProvider } from "../support/provider.js";
import { talkTo } from "../support/talk.js";
import { spyTool } from "../support/tools.js";

const QUESTION = "How much earned leave do I have?";
const done = { text: "Done." };
const answered = { answer: expect.stringMatching(/^Done\.(?![^]*confidential)/), offline: false };
const impatient = { settings: { agent: { modelTimeoutMs: 400 } } };

async function completions(...args: Parameters<typeof startProvider>) {
  const provider = await startProvider(...args);
  onTestFinished(provider.close);
  return provider;
}

const openAiAt = (baseURL: string, fields: object = {}) =>
  new ChatOpenAI({ model: "scripted", apiKey: "test", configuration: { baseURL }, ...fields });

const doctorSays = async (env: Record<string, string>) =>
  (await examine({ env })).find(({ subject }) => subject === "model")?.detail;

describe("OpenAI's newest models", () => {
  const reasoning = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "opaque" };
  const call = (name: string) => ({
    type: "function_call",
    id: "fc_1",
    call_id: "call_1",
    name,
    arguments: "{}",
  });
  const content = [{ type: "output_text", text: "Done.", annotations: [] }];
  const answer = { output: [{ type: "message", id: "msg_1", role: "assistant", content }] };
  const envFor = (url: string, extra: Record<string, string> = {}) =>
    freshEnv({ HRDESK_MODEL: "openai:gpt-6-sol", OPENAI_BASE_URL: url, ...extra });
  const RESPONSES = { HRDESK_OPENAI_API: "responses" };

  test("OpenAI's own endpoint gets the Responses API, stores nothing, and gets its reasoning back", async () => {
    const api = await startResponses([{ output: [reasoning, call("get_holidays")] }, answer]);
    const asked: string[] = [];
    const { fetch } = globalThis;
    // Whatever the address, the request goes to the stand-in.
    vi.stubGlobal("fetch", (url: string, init: RequestInit) => {
      asked.push(String(url));
      return fetch(api.url + new URL(url).pathname, init);
    });
    onTestFinished(() => void vi.unstubAllGlobals());
    const env = await freshEnv({ HRDESK_MODEL: "openai:gpt-6-sol", OPENAI_API_KEY: "test" });
    const chat = talkTo(await testDesk({ env }));
    expect(await chat.say(QUESTION)).toMatchObject(answered);
    expect(await chat.say("Thanks")).toMatchObject(answered);
    expect(new Set(asked)).toEqual(new Set(["https://api.openai.com/v1/responses"]));
    expect(api.requests.map(({ store }) => store)).toEqual([false, false, false]);
    expect(api.requests[0].tools[0].strict).toBe(false);
    expect(api.requests[1].input).toContainEqual(reasoning);
    expect(api.refusals).toEqual([]);
  });

  test("a gateway that refuses tools on Chat Completions is asked there once, and doctor agrees", async () => {
    const api = await startResponses([answer, answer, { output: [call("get_opening_hours")] }]);
    const env = await envFor(api.url);
    const chat = talkTo(await testDesk({ env }));
    for (const _ of [1, 2]) expect(await chat.say(QUESTION)).toMatchObject(answered);
    expect(api.refusals).toEqual([expect.stringContaining("reasoning_effort")]);
    expect(api.requests.map(({ store }) => store)).toEqual([false, false]);
    expect(await doctorSays(env)).toContain("returned a tool call");
  });

  test.each([
    ["gpt-6-sol", 403],
    ["gpt-5.6-luna", 404],
  ])("a gateway with no Responses API gets %s with no reasoning (%i)", async (model, elsewhere) => {
    const api = await completions([done], { elsewhere });
    const env = await envFor(api.url, { HRDESK_MODEL: `openai:${model}` });
    const chat = talkTo(await testDesk({ env }));
    for (const _ of [1, 2]) expect(await chat.say(QUESTION)).toMatchObject(answered);
    const efforts = api.requests.map(({ reasoning_effort }) => reasoning_effort);
    expect(efforts).toEqual([undefined, "none", "none"]);
  });

  test("an effort that was set is never lowered, and doctor names the settings", async () => {
    const api = await completions([done]);
    const env = await envFor(api.url, { HRDESK_REASONING_EFFORT: "high" });
    expect(await doctorSays(env)).toMatch(/HRDESK_OPENAI_API and HRDESK_REASONING_EFFORT/);
    expect(api.requests).toMatchObject([{ reasoning_effort: "high" }]);
  });

  test("the API and the effort can be set, whatever a deployment is called", async () => {
    const set = { HRDESK_MODEL: "openai:hr-prod", HRDESK_REASONING_EFFORT: "low" };
    const newer = await startResponses([answer]);
    await (await testDesk({ env: await envFor(newer.url, { ...set, ...RESPONSES }) })).ask("go");
    expect(newer.requests).toMatchObject([{ reasoning: { effort: "low" }, store: false }]);

    const older = await completions([done]);
    const chosen = { HRDESK_MODEL: "openai:codex-like", HRDESK_OPENAI_API: "chat-completions" };
    await (await testDesk({ env: await envFor(older.url, { ...set, ...chosen }) })).ask("go");
    expect(older.requests).toMatchObject([{ reasoning_effort: "low" }]);
  });

  test.each(["HRDESK_OPENAI_API", "HRDESK_REASONING_EFFORT"])(
    "a wrong %s is refused at start",
    async (variable) => {
      const env = await envFor((await completions([done])).url, { [variable]: "best" });
      await expect(testDesk({ env })).rejects.toThrow(`${variable} must be`);
    },
  );

  test.each([
    ["gpt-4.1", 0],
    ["unreasoning", 1],
  ])("%s, which has no reasoning to return, answers too", async (model, refusals) => {
    const api = await startResponses([answer]);
    const env = await envFor(api.url, { HRDESK_MODEL: `openai:${model}`, ...RESPONSES });
    const chat = talkTo(await testDesk({ env }));
    for (const _ of [1, 2]) expect(await chat.say(QUESTION)).toMatchObject(answered);
    expect(api.refusals).toHaveLength(refusals);
  });

  test.each([
    [undefined, 0],
    ["another key's", 1],
  ])("reasoning that cannot go back (%s) is left out", async (encrypted_content, refusals) => {
    const output = [{ ...reasoning, encrypted_content }, call("get_holidays")];
    const api = await startResponses([{ output }, answer]);
    const desk = await testDesk({ env: await envFor(api.url, RESPONSES) });
    expect(await desk.ask("go")).toMatchObject(answered);
    expect(api.refusals).toHaveLength(refusals);
  });

  test("a response that fails inside its stream is tried again", async () => {
    const api = await startResponses([{ output: [], failed: true }, answer]);
    const desk = await testDesk({ env: await envFor(api.url, RESPONSES) });
    expect(await desk.ask("go")).toMatchObject(answered);
    expect(api.requests[1].input).toEqual(api.requests[0].input);
  });

  test.each<[string, (url: string) => ChatOpenAI]>([
    ["ChatOpenAI", (url) => openAiAt(url, { model: "gpt-6-sol" })],
    ["zero retention", (url) => openAiAt(url, { useResponsesApi: true, zdrEnabled: true })],
    [
      "AzureChatOpenAI",
      (azureOpenAIEndpoint) =>
        new AzureChatOpenAI({
          model: "gpt-6-sol",
          azureOpenAIEndpoint,
          azureOpenAIApiKey: "test",
          azureOpenAIApiVersion: "2025-04-01-preview",
          azureOpenAIApiDeploymentName: "hr",
        }),
    ],
  ])("a script's model (%s) stores nothing either, and is left as it was", async (_, modelAt) => {
    const api = await startResponses([{ output: [reasoning, call("get_holidays")] }, answer]);
    const model = modelAt(api.url);
    const before = model.invocationParams();
    expect(await (await testDesk({ model })).ask("go")).toMatchObject(answered);
    expect(api.requests.map(({ store }) => store)).toEqual([false, false]);
    expect(api.requests[1].input).toContainEqual(reasoning);
    expect(model.invocationParams()).toEqual(before);
  });
});

describe("Claude", () => {
  const thought = { thinking: "" };
  const answer = { blocks: [thought, done], stop: "end_turn" };
  const using = (name: string, args = {}) => ({
    blocks: [thought, { id: "toolu_1", name, json: JSON.stringify(args) }],
    stop: "tool_use",
  });
  const thoughtsIn = ({ messages }: Body) => JSON.stringify(messages).split("bound:").length - 1;

  async function claude(script: Parameters<typeof startAnthropic>[0], options?: HelpdeskOptions) {
    const api = await startAnthropic(script);
    onTestFinished(() => expect(api.refusals).toEqual([]));
    const env = await freshEnv({
      HRDESK_MODEL: "anthropic:claude-opus-5-5",
      HRDESK_REASONING_EFFORT: "low",
      ANTHROPIC_API_KEY: "test",
      ANTHROPIC_BASE_URL: api.url,
    });
    return { api, env, desk: await testDesk({ ...options, env }) };
  }

  test("answers on a new day, also to a confirmation from the day before", async () => {
    const tools = [spyTool("place_order", "write").tool];
    const { desk, env } = await claude([answer, using("place_order"), answer], { tools });
    await desk.ask(QUESTION, { threadId: "t" });
    const { pending } = await desk.ask("go", { threadId: "t" });
    const later = await testDesk({ env: { ...env, HRDESK_NOW: "2026-10-02T09:00:00Z" }, tools });
    const decisions = { [pending[0].id]: "approve" as const };
    expect(await later.resume({ threadId: "t", decisions })).toMatchObject(answered);
    expect(await later.ask("And now?", { threadId: "t" })).toMatchObject(answered);
  });

  test("answers after a saved preference, and keeps the thinking that still holds", async () => {
    const saving = using("remember_preference", { name: "language", value: "Hindi" });
    const { api, desk } = await claude(
      [saving, using("place_order"), using("get_holidays"), answer],
      { tools: [spyTool("place_order", "write").tool] },
    );
    const chat = talkTo(desk);
    await chat.say("go");
    await chat.confirm();
    expect(await chat.confirm()).toMatchObject(answered);
    expect(api.requests[2].system).not.toEqual(api.requests[0].system);
    expect(await chat.say("Thanks")).toMatchObject(answered);
    expect(api.requests.map(thoughtsIn)).toEqual([0, 1, 0, 1, 0]);
  });

  test("answers after tool retrieval, within a turn and between turns", async () => {
    const { api, desk } = await claude([using("find_tools", { query: "raise a ticket" }), answer], {
      settings: { selection: { strategy: "retrieval" } },
    });
    const chat = talkTo(desk);
    expect(await chat.say("When is the next holiday?")).toMatchObject(answered);
    expect(await chat.say(QUESTION)).toMatchObject(answered);
    expect(api.requests[1].tools).not.toEqual(api.requests[0].tools);
    expect(api.requests[2].tools).not.toEqual(api.requests[0].tools);
  });

  test("answers after trimming, within a turn and between turns", async () => {
    const { tool } = spyTool("look_up", "read", { run: () => ({ text: "x".repeat(1200) }) });
    const steps = ["a", "b", "c"].map((item) => using("look_up", { item }));
    const { api, desk } = await claude([answer, ...steps, answer], {
      tools: [tool],
      settings: { agent: { historyTokens: 1000, prefetch: false } },
    });
    const chat = talkTo(desk);
    for (const text of ["y ".repeat(300), "go", "Thanks"])
      expect(await chat.say(text)).toMatchObject(answered);
    expect(JSON.stringify(api.requests[4].messages)).toMatch(/Summary.*truncated/s);
  });

  test("answers after a nudge, which the thread does not keep", async () => {
    const empty = { blocks: [thought], stop: "end_turn" };
    const { desk } = await claude([empty, using("get_holidays"), answer]);
    expect(await desk.ask("go")).toMatchObject(answered);
  });

  test("with a thinking budget, a call that has lost its thinking goes as text", async () => {
    const api = await startAnthropic([using("find_tools", { query: "raise a ticket" }), answer]);
    const thinking = { type: "enabled", budget_tokens: 1024 } as const;
    const desk = await testDesk({
      model: new ChatAnthropic({ apiKey: "test", anthropicApiUrl: api.url, thinking }),
      settings: { agent: { prefetch: false }, selection: { strategy: "retrieval" } },
    });
    expect(await desk.ask("When is the next holiday?")).toMatchObject(answered);
    expect(api.requests[1].messages.at(-1).content).toMatch(/find_tools .* gave/);
  });

  test("gets the tools and the system prompt marked for its cache, and its effort", async () => {
    const { api, desk } = await claude([answer]);
    for (const as of ["E1042", "E1043"]) await desk.ask(QUESTION, { as });
    const [{ tools, system, output_config }, other] = api.requests;
    const marked = { cache_control: { type: "ephemeral" } };
    expect([tools.at(-1), system.at(-1)]).toMatchObject([marked, marked]);
    expect(other.tools).toEqual(tools);
    expect(output_config).toEqual({ effort: "low" });
  });

  test("is not silent while it pings, as a script's model either", async () => {
    const api = await startAnthropic([{ ...answer, pingMs: 700 }]);
    const fields = { model: "claude-opus-5-5", apiKey: "test", anthropicApiUrl: api.url };
    const desk = await testDesk({ ...impatient, model: new ChatAnthropic(fields) });
    expect(await desk.ask("go")).toMatchObject(answered);
  });
});

describe("waiting", () => {
  test("`delta.reasoning` is progress", async () => {
    const { desk } = await scriptedDesk(
      [{ ...done, thinking: { ms: 700, as: "reasoning" } }],
      impatient,
    );
    expect(await desk.ask("go")).toMatchObject(answered);
  });

  test("comments are progress, but only for their own request", async () => {
    const { desk } = await scriptedDesk(
      ({ messages }) =>
        messages.at(-1).content === "go"
          ? { ...done, thinking: { ms: 700, as: "comments" } }
          : { text: "Your bal", fault: "stall" },
      impatient,
    );
    const turns = [desk.ask(QUESTION), desk.ask("go")];
    expect(await Promise.race(turns)).toMatchObject({ offline: true });
    expect(await turns[1]).toMatchObject(answered);
  });

  test.each<[string, Record<string, string>, boolean]>([
    ["a long wait is not sat out", { "retry-after-ms": "60000" }, true],
    ["it outranks Retry-After", { "retry-after-ms": "10.5", "retry-after": "60" }, false],
  ])("retry-after-ms is read: %s", async (_, headers, offline) => {
    const { desk, provider } = await scriptedDesk([{ status: 429, headers }, done]);
    expect(await desk.ask(QUESTION)).toMatchObject({ offline });
    expect(provider.requests).toHaveLength(offline ? 1 : 2);
  });

  test("an endpoint that refuses to stream is asked for whole replies", async () => {
    const error = { message: "Your organization must be verified to stream this model." };
    const { desk, provider } = await scriptedDesk(({ stream }) =>
      stream ? { status: 400, error } : done,
    );
    for (const _ of [1, 2]) expect(await desk.ask("go")).toMatchObject(answered);
    expect(provider.requests.map(({ stream }) => stream)).toEqual([true, false, false]);
  });
});

describe("Ollama, which cuts a long prompt without saying so", () => {
  test("is not believed while its context is too small, and doctor names the setting", async () => {
    const ollama = { contextLength: 2048 };
    const api = await completions([done], { ollama });
    const env = await freshEnv(api.env);
    const desk = await testDesk({ env });
    for (const _ of [1, 2]) expect((await desk.ask(QUESTION)).answer).toMatch(/^[^D].*offline/s);
    expect(api.requests).toHaveLength(1);
    expect(await doctorSays(env)).toContain("OLLAMA_CONTEXT_LENGTH");
    ollama.contextLength = 16_384;
    expect(await desk.ask(QUESTION)).toMatchObject(answered);
  });

  test("gets only the history that fits", async () => {
    const api = await completions([done], { ollama: { contextLength: 8192 } });
    const chat = talkTo(await testDesk({ env: await freshEnv(api.env) }));
    for (let n = 0; n < 6; n++)
      expect(await chat.say(`${n} ${"x".repeat(3000)}`)).toMatchObject(answered);
    const { messages, tools } = api.requests.at(-1);
    expect(JSON.stringify([messages, tools]).length / 4).toBeLessThan(8192);
  });
});

describe("a script's wrapped model", () => {
  const script = ({ messages }: Body): Scripted =>
    messages.at(-1).role === "tool" ? done : calling("get_holidays");
  const other = { type: "function", function: { name: "other", parameters: { type: "object" } } };

  test.each<[string, (url: string) => HelpdeskOptions["model"] | Promise<object>]>([
    ["withRetry", (url) => openAiAt(url).withConfig({ seed: 7 }).withRetry()],
    [
      "withFallbacks",
      (url) =>
        openAiAt(url)
          .withFallbacks([])
          .withConfig({ seed: 7 } as object),
    ],
    ["bindTools", (url) => openAiAt(url).bindTools([other], { tool_choice: "other", seed: 7 })],
    [
      "initChatModel",
      async (baseURL) =>
        (await initChatModel("openai:scripted", { apiKey: "test", configuration: { baseURL } }))
          .withConfig({ seed: 7 } as object)
          .withRetry(),
    ],
  ])("%s gets the tools, and keeps its options", async (_, wrap) => {
    const api = await completions(script);
    const desk = await testDesk({ model: (await wrap(api.url)) as HelpdeskOptions["model"] });
    expect(await desk.ask("go")).toMatchObject({ ...answered, calls: [{ name: "get_holidays" }] });
    const [{ tools, tool_choice, seed }] = api.requests;
    expect(tools.map((tool: Body) => tool.function.name)).toContain("get_holidays");
    expect([tool_choice, seed]).toEqual([undefined, 7]);
  });

  test.each<Scripted>([{ status: 401 }, { fault: "silence" }])(
    "withFallbacks goes on to the next model after %j",
    async (fault) => {
      const [broken, working] = [await completions([fault]), await completions(script)];
      const model = openAiAt(broken.url)
        .withRetry()
        .withFallbacks([openAiAt(working.url)]);
      const turn = await (await testDesk({ ...impatient, model })).ask("go");
      expect(turn).toMatchObject({ ...answered, calls: [{ name: "get_holidays" }] });
    },
  );

  test("one that cannot take tools is refused at start", async () => {
    const chat = openAiAt((await completions([done])).url);
    const piped = chat.pipe(new StringOutputParser());
    for (const model of [piped, chat.withFallbacks([piped as never]), "openai:scripted"])
      await expect(testDesk({ model: model as never })).rejects.toMatchObject({
        code: "configuration",
      });
  });
});
