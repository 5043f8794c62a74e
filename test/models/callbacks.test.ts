import { ChatAnthropic } from "@langchain/anthropic";
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import { BaseTracer, type Run } from "@langchain/core/tracers/base";
import { ChatOpenAI } from "@langchain/openai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Helpdesk } from "../../src/index.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { startAnthropic } from "../support/native-providers.js";
import { type Body, calling, type Script, startProvider } from "../support/provider.js";

const done = { text: "Done." };
const WRITTEN_CALL = '<tool_call>{"name": "get_holidays", "arguments": {}}</tool_call>';
const input = { messages: [new HumanMessage("go")] };
const config = { context: { as: "E1042" }, configurable: { thread_id: "t" } };

class Tracer extends BaseTracer {
  name = "tracer";
  override awaitHandlers = true;
  roots: Run[] = [];

  protected async persistRun(run: Run) {
    this.roots.push(run);
  }

  /** The model calls under the graph's run, in order. */
  get calls(): Run[] {
    const within = (run: Run): Run[] =>
      run.run_type === "llm" ? [run] : run.child_runs.flatMap(within);
    return this.roots.filter(({ run_type }) => run_type === "chain").flatMap(within);
  }
}

class Meter extends BaseCallbackHandler {
  name = "meter";
  override awaitHandlers = true;
  total = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };

  override handleChatModelStart() {
    this.total.modelCalls++;
  }

  override handleLLMEnd({ llmOutput }: LLMResult) {
    this.total.inputTokens += llmOutput?.tokenUsage.promptTokens ?? 0;
    this.total.outputTokens += llmOutput?.tokenUsage.completionTokens ?? 0;
  }
}

async function openAi(script: Script, fields: object = {}) {
  const provider = await startProvider(script);
  onTestFinished(provider.close);
  const configuration = { baseURL: provider.url };
  return {
    provider,
    model: new ChatOpenAI({ model: "scripted", apiKey: "sk-secret", configuration, ...fields }),
  };
}

test("the `callbacks` option sees each attempt once: its name, prompt, tools, usage and error", async () => {
  const [tracer, meter] = [new Tracer(), new Meter()];
  const { desk, provider } = await scriptedDesk(
    [{ status: 429, headers: { "retry-after-ms": "1" } }, calling("get_holidays"), done],
    { callbacks: [tracer, meter] },
  );
  const { usage } = await desk.ask("go");
  expect(meter.total).toEqual(usage);
  expect(usage).toMatchObject({ modelCalls: 3, outputTokens: 20 });
  expect(tracer.roots).toHaveLength(1);
  expect(tracer.calls.map(({ name, error }) => [name, error])).toEqual([
    ["ChatOpenAI", expect.stringContaining("429")],
    ["ChatOpenAI", undefined],
    ["ChatOpenAI", undefined],
  ]);
  for (const [at, { extra, inputs }] of tracer.calls.entries()) {
    const { tools, messages } = provider.requests[at];
    expect(extra?.invocation_params.tools).toEqual(tools);
    expect(extra?.metadata).toMatchObject({ ls_model_name: "scripted", langgraph_node: "agent" });
    expect(inputs.messages[0].map(({ text }: BaseMessage) => text)).toEqual(
      messages.map(({ content }: Body) => content),
    );
  }
});

type Piece = [id: string | undefined, text: string];

/** Each way to stream the graph, giving the text that it showed. */
const STREAMS: Record<
  string,
  (graph: Helpdesk["graph"], callbacks: BaseCallbackHandler[]) => AsyncGenerator<Piece>
> = {
  async *messages(graph, callbacks) {
    for await (const [message] of await graph.stream(input, {
      ...config,
      callbacks,
      streamMode: "messages",
    }))
      if (message.type === "ai") yield [message.id, message.text];
  },
  async *"streamEvents v2"(graph, callbacks) {
    for await (const { event, data } of graph.streamEvents(input, {
      ...config,
      callbacks,
      version: "v2",
    }))
      if (event === "on_chat_model_stream") yield [data.chunk.id, data.chunk.text];
  },
  async *"streamEvents v3"(graph, callbacks) {
    const run = await graph.streamEvents(input, { ...config, callbacks, version: "v3" });
    for await (const message of run.messages) {
      const { id } = await message.output;
      for await (const text of message.text) yield [id, text];
    }
    await run.output;
  },
};

describe.each(Object.keys(STREAMS))("under %s", (mode) => {
  async function watch(desk: Helpdesk) {
    const tracer = new Tracer();
    const pieces: Piece[] = [];
    for await (const piece of STREAMS[mode](desk.graph, [tracer])) if (piece[1]) pieces.push(piece);
    const raw = tracer.calls.map(({ outputs }) => outputs?.generations[0][0].text);
    return { pieces, raw, shown: pieces.map(([, text]) => text).join("") };
  }

  test("a run's handler gets the provider's words, and the client only the checked ones", async () => {
    const cutOff = { text: "Your balance is 1", finish: "length" };
    const { desk } = await scriptedDesk([{ text: WRITTEN_CALL }, cutOff]);
    const { pieces, raw, shown } = await watch(desk);
    const kept = (await desk.graph.getState(config)).values.messages.at(-1);
    expect(raw).toEqual([WRITTEN_CALL, cutOff.text]);
    expect(shown).toBe(kept.text);
    expect(shown).toMatch(/^Your balance is ….*cut off/s);
    expect(pieces.length).toBeGreaterThan(2);
    expect(new Set(pieces.map(([id]) => id))).toEqual(new Set([kept.id]));
  });

  test("a sub-agent's calls are seen, and its words are not shown", async () => {
    const { desk } = await scriptedDesk(
      [calling("ask_tickets", { task: "List them." }), { text: "There are none." }, done],
      { settings: { selection: { delegate: ["tickets"] } } },
    );
    expect(await watch(desk)).toMatchObject({
      raw: ["", "There are none.", "Done."],
      shown: "Done.",
    });
  });

  test("an apology is shown, and is no model call", async () => {
    const { desk } = await scriptedDesk([{ text: "" }]);
    expect(await watch(desk)).toMatchObject({
      raw: ["", ""],
      shown:
        "Sorry, I could not put an answer together. Please ask again, or ask me to raise a ticket.",
    });
  });
});

test("streamEvents v3 keeps a reply's text and its call apart", async () => {
  const { desk } = await scriptedDesk([{ text: "One moment.", ...calling("get_holidays") }, done]);
  const run = await desk.graph.streamEvents(input, { ...config, version: "v3" });
  const messages = [];
  for await (const message of run.messages) messages.push(await message.output);
  expect(messages).toMatchObject([
    { text: "One moment.", tool_calls: [{ name: "get_holidays" }] },
    done,
  ]);
});

test("Claude is seen by its name, with its tools and usage", async () => {
  const api = await startAnthropic([{ blocks: [done], stop: "end_turn" }]);
  const [tracer, meter] = [new Tracer(), new Meter()];
  const model = new ChatAnthropic({
    model: "claude-sonnet-4-5",
    apiKey: "test",
    anthropicApiUrl: api.url,
  });
  const { usage } = await (await testDesk({ model, callbacks: [tracer, meter] })).ask("go");
  expect(tracer.calls).toMatchObject([
    { name: "ChatAnthropic", extra: { invocation_params: { tools: api.requests[0].tools } } },
  ]);
  expect(meter.total).toEqual(usage);
});

test("so is a script's own model, and the offline one that answers when it fails", async () => {
  class HouseModel extends BaseChatModel {
    #up = true;
    _llmType() {
      return "house";
    }
    override bindTools = () => this;
    async _generate() {
      if (!this.#up) throw Object.assign(new Error("No key."), { status: 401 });
      this.#up = false;
      return { generations: [{ text: "Done.", message: new AIMessage("Done.") }] };
    }
  }
  const tracer = new Tracer();
  const desk = await testDesk({ model: new HouseModel({}), callbacks: [tracer] });
  for (const _ of [1, 2]) await desk.ask("hello");
  expect(tracer.calls.map(({ name }) => name)).toEqual([
    "HouseModel",
    "HouseModel",
    "OfflineChatModel",
  ]);
});

test("handlers on the model itself join the run's, and none is shown the key", async () => {
  const [own, bound, tracer] = [new Meter(), new Meter(), new Tracer()];
  const { model } = await openAi([done], { callbacks: [own] });
  const desk = await testDesk({
    model: model.withConfig({ callbacks: [bound, own] }),
    callbacks: [tracer],
  });
  const { usage } = await desk.ask("go");
  expect([own.total, bound.total]).toEqual([usage, usage]);
  expect(tracer.calls).toHaveLength(1);
  expect(JSON.stringify(tracer.calls)).not.toContain("sk-secret");
});

test.each([undefined, true])(
  "a handler that prefers streams changes no request (streaming: %s)",
  async (streaming) => {
    const refusal = { status: 400, error: { message: "This model does not support streaming." } };
    const { model, provider } = await openAi(({ stream }) => (stream ? refusal : done), {
      streaming,
    });
    // A request to any other address, such as the tokenizer's, is noted and not sent.
    const elsewhere: string[] = [];
    const { fetch } = globalThis;
    vi.stubGlobal("fetch", (url: string, init: RequestInit) => {
      if (String(url).startsWith(provider.url)) return fetch(url, init);
      elsewhere.push(String(url));
      return Promise.reject(new Error("Not the provider."));
    });
    onTestFinished(() => void vi.unstubAllGlobals());
    const meter = Object.assign(new Meter(), { lc_prefer_streaming: true });
    const desk = await testDesk({ model, callbacks: [meter] });
    expect(await desk.ask("go")).toMatchObject({ answer: "Done.", offline: false });
    expect(provider.requests.map(({ stream }) => stream)).toEqual([true, false]);
    expect([meter.total.modelCalls, meter.total.outputTokens, elsewhere]).toEqual([2, 10, []]);
  },
);
