import type { BaseMessage } from "@langchain/core/messages";
import { expect, onTestFinished, test } from "vitest";
import { openAgent } from "../../src/app/agent.js";
import { on, saying } from "../support/agents.js";
import { freshEnv } from "../support/home.js";
import { calling, resultsIn, startProvider } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

const QUESTION = "How much leave do I have left?";
const ANSWER = "Here is what I found about your leave and the holidays.";

/** Each message's node, kind and pieces of text, in the order in which they began. */
async function messagesIn(chunks: AsyncIterable<unknown>) {
  const byId = new Map<string | undefined, { node: string; type: string; pieces: string[] }>();
  for await (const chunk of chunks) {
    const [mode, [{ id, type, text }, { langgraph_node: node }]] = chunk as [
      string,
      [BaseMessage, { langgraph_node: string }],
    ];
    expect(mode).toBe("messages");
    byId.set(id, { node, type, pieces: [...(byId.get(id)?.pieces ?? []), text] });
  }
  return [...byId.values()];
}

async function bothStreams(paceMs: number) {
  const provider = await startProvider((body) =>
    JSON.stringify(body.messages).includes('"name":"get_profile"') && resultsIn(body).length > 0
      ? { text: ANSWER, paceMs }
      : calling("get_profile"),
  );
  onTestFinished(provider.close);
  const { core, toolbox } = await testToolbox({ env: await freshEnv(provider.env) });
  const { graph, conversations } = await openAgent(core, toolbox);
  const streamMode = ["messages" as const];
  const user = await core.subject().callerOf("E1042");
  const input = { message: QUESTION };
  return {
    ours: await messagesIn(await conversations.start({ user, threadId: "a", input, streamMode })),
    langGraphs: await messagesIn(await graph.stream(saying(QUESTION), { ...on("b"), streamMode })),
  };
}

test("our own runs stream the messages that LangGraph's mode does, each once", async () => {
  const { ours, langGraphs } = await bothStreams(0);
  const whole = (messages: typeof ours) =>
    messages.map(({ node, type, pieces }) => [node, type, pieces.join("")]);
  expect(whole(ours)).toEqual(whole(langGraphs));
  expect(new Set(ours.map(({ node }) => node))).toEqual(new Set(["prefetch", "tools", "agent"]));
  // The answer arrived at once, so its pieces were gathered.
  expect(ours.at(-1)!.pieces.length).toBeLessThan(langGraphs.at(-1)!.pieces.length);
});

test("a piece does not wait for those that have not arrived", async () => {
  const { ours } = await bothStreams(15);
  expect(ours.at(-1)!.pieces.filter(Boolean).length).toBeGreaterThan(2);
});
