import { interrupt } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { converse } from "../../src/cli/converse.js";
import type { Terminal } from "../../src/cli/terminal.js";
import { defineTool } from "../../src/index.js";
import { reporting } from "../support/agents.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { calling } from "../support/provider.js";

/** What a tool that interrupts gives, when `typed` is typed. With nothing typed, the flag is --yes. */
async function resultAfter(responseSchema: z.ZodType | undefined, typed?: string[]) {
  const asking = defineTool({
    name: "asking",
    description: "Asks first.",
    effect: "read",
    input: z.object({}),
    run: () => ({ answer: interrupt({ question: "Which?" }, { responseSchema }) }),
  });
  const { desk } = await scriptedDesk(reporting(calling("asking")), { tools: [asking] });
  const terminal = typed && { read: async () => typed.shift(), stoppable: () => undefined };
  const manner = { yes: !typed, terminal: terminal as unknown as Terminal };
  return (await converse(desk, "ask me", {}, manner)).calls[0].result;
}

test.each<[string, z.ZodType | undefined, string[], unknown]>([
  ["text", undefined, ["y", "blue"], "blue"],
  ["JSON", undefined, ["y", "[1, 2]"], [1, 2]],
  ["digits, where text is wanted", z.string(), ["y", "42"], "42"],
  ["a form", z.object({ floor: z.number() }), ["y", "3"], { floor: 3 }],
])(
  "a tool's own interrupt is answered in the terminal with %s",
  async (_, schema, typed, answer) => {
    expect(await resultAfter(schema, typed)).toEqual({ ok: true, answer });
  },
);

test("an answer that does not fit is asked for again", async () => {
  const shown = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => shown.mockRestore());
  expect(await resultAfter(z.number(), ["y", "many", "y", "7"])).toEqual({ ok: true, answer: 7 });
  expect(shown.mock.calls).toEqual([[expect.stringContaining("does not fit")]]);
});

test.each([[["n"]], [["y"]], [undefined]])(
  "with %j typed, the question is declined",
  async (typed) => {
    expect(await resultAfter(undefined, typed)).toMatchObject({ code: "declined" });
  },
);

test("a correction typed at a confirmation reaches the agent, and only its version is done", async () => {
  const desk = await testDesk();
  const typed = ["u", "/new", "actually make it 17 November", "y"];
  const terminal = { read: async () => typed.shift(), stoppable: () => undefined };
  const manner = { terminal: terminal as unknown as Terminal };
  const { calls } = await converse(desk, "Book earned leave on 16 November", {}, manner);
  expect(calls).toMatchObject([{ result: { request_id: "LR-0002", start: "2026-11-17" } }]);
});
