import { interrupt } from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { defineTool } from "../../src/index.js";
import { reporting } from "../support/agents.js";
import { freshEnv } from "../support/home.js";
import { type Body, calling, startProvider } from "../support/provider.js";
import { clientOf, saying, testServer } from "../support/server.js";
import { lastText } from "./contract/company.js";

const paint = defineTool({
  name: "paint",
  description: "Picks a colour.",
  effect: "read",
  input: z.object({}),
  run: () => ({ colour: interrupt("Which colour?") }),
});

test("a tool's own interrupt takes any answer, bare or by its id", async () => {
  const provider = await startProvider(reporting(calling("paint")));
  onTestFinished(provider.close);
  const { url } = await testServer({ env: await freshEnv(provider.env), tools: [paint] });
  const run = (payload: object): Promise<Body> =>
    clientOf(url).runs.wait("t", "helpdesk", { ...payload, ifNotExists: "create" });
  const colourAfter = async (resume: unknown) =>
    JSON.parse(lastText(await run({ command: { resume } })))[0].colour;

  expect((await run(saying("paint"))).__interrupt__).toMatchObject([{ value: "Which colour?" }]);
  await expect(run({ command: {} })).rejects.toMatchObject({ status: 403 });
  expect(await colourAfter("blue")).toBe("blue");

  const [{ id }] = (await run(saying("paint"))).__interrupt__;
  expect(await colourAfter({ [id]: { red: 255 } })).toEqual({ red: 255 });
  await expect(colourAfter("green")).rejects.toMatchObject({ status: 403 });
});
