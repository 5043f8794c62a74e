import { expect, onTestFinished, test } from "vitest";
import { createToolAgent } from "../../src/tool-agent.js";
import { scriptedDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { calling, type Scripted, startProvider } from "../support/provider.js";

test.each<[Scripted, string, string]>([
  [
    { text: "" },
    "Sorry, I could not put an answer together. Please ask again",
    ", or ask me to raise a ticket",
  ],
  [
    calling("no_such_tool"),
    "I kept repeating the same steps without getting anywhere, so I stopped. You can rephrase the question",
    ", or I can raise a ticket for you",
  ],
])("after %j, only an agent that can raise a ticket offers one", async (reply, apology, offer) => {
  const { desk } = await scriptedDesk([reply]);
  expect((await desk.ask("go")).answer).toBe(`${apology}${offer}.`);

  const provider = await startProvider([reply]);
  onTestFinished(provider.close);
  const env = await freshEnv(provider.env);
  const agent = await createToolAgent({ model: "openai:scripted", env });
  onTestFinished(agent.close);
  expect((await agent.ask("go")).answer).toBe(`${apology}.`);
});
