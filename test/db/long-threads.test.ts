import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import {
  END,
  MemorySaver,
  MessagesDeltaValue,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { openCheckpoints } from "../../src/db/checkpoints.js";
import { revivingInSlices } from "../../src/db/reviving.js";
import { testToolbox } from "../support/toolbox.js";

test("a large snapshot as LangGraph stores it is revived in slices, and loses nothing", async () => {
  const { core } = await testToolbox();
  const { saver, close } = await openCheckpoints(core.database);
  onTestFinished(close);
  const builder = new StateGraph(new StateSchema({ messages: MessagesDeltaValue }))
    .addNode("idle", () => ({}))
    .addEdge(START, "idle")
    .addEdge("idle", END);
  const graph = builder.compile({ checkpointer: saver });
  const thread = { configurable: { thread_id: "t" } };
  const texts = Array.from({ length: 1100 }, (_, n) => `message ${n}`);
  const say = (some: string[]) =>
    graph.invoke(
      { messages: some.map((text) => new HumanMessage(text)) },
      { ...thread, durability: "exit" },
    );
  await say(texts.slice(0, -100));
  // Enough further turns for LangGraph to take a snapshot.
  for (const text of texts.slice(-100)) await say([text]);

  const slices: number[] = [];
  const { serde } = new MemorySaver();
  const sliced = revivingInSlices({
    dumpsTyped: (value) => serde.dumpsTyped(value),
    loadsTyped: (type, data) => (slices.push(data.length), serde.loadsTyped(type, data)),
  });
  const reopened = await openCheckpoints(core.database);
  onTestFinished(reopened.close);
  const { values, config } = await builder
    .compile({ checkpointer: reopened.saver })
    .getState(thread);
  expect(values.messages.map(({ text }) => text)).toEqual(texts);

  const history = async () =>
    (await reopened.saver.getDeltaChannelHistory({ config, channels: ["messages"] })).messages;
  expect(await history(), "a history is read once, and then kept").toBe(await history());

  let snapshot;
  for await (const { checkpoint } of saver.list(thread)) {
    if (checkpoint.channel_values.messages) snapshot ??= checkpoint;
  }
  const [type, bytes] = await serde.dumpsTyped(snapshot);
  expect(await sliced.loadsTyped(type, bytes)).toEqual(await serde.loadsTyped(type, bytes));
  expect(Math.max(...slices)).toBeLessThan(bytes.length / 5);
});

const usage_metadata = { input_tokens: 1, output_tokens: 2, total_tokens: 3 };
const calling = (args: object) => [{ type: "tool_call" as const, id: "c", name: "look", args }];

test.each<[string, unknown]>([
  ["a question", [new HumanMessage({ id: "h", content: 'Is {"lc":1} odd?', name: "me" })]],
  ["an answer", new AIMessage({ content: [{ type: "text", text: "Yes." }], usage_metadata })],
  ["a call", new AIMessage({ content: "", tool_calls: calling({ leave_type: "Sick" }) })],
  ["a call that looks marked", new AIMessage({ content: "", tool_calls: calling({ lc: 7 }) })],
  ["a result", new ToolMessage({ tool_call_id: "c", content: "{}", status: "error", artifact: 1 })],
  ["a mark inside", new AIMessage({ content: "", response_metadata: { open: undefined } })],
  [
    "other kinds",
    { a: [new SystemMessage("Hi"), undefined, null], b: new Map([[1, new Set([2])]]) },
  ],
  ["nothing", undefined],
])("%s is revived as LangGraph revives it", async (_, value) => {
  const { serde } = new MemorySaver();
  const stored = await serde.dumpsTyped(value);
  const ours = await revivingInSlices(serde).loadsTyped(...stored);
  expect(ours).toStrictEqual(await serde.loadsTyped(...stored));
  expect(await serde.dumpsTyped(ours)).toEqual(
    await serde.dumpsTyped(await serde.loadsTyped(...stored)),
  );
});
