import { HumanMessage } from "@langchain/core/messages";
import {
  END,
  MemorySaver,
  MessagesDeltaValue,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { openCheckpoints, revivingInSlices } from "../../src/db/checkpoints.js";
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
