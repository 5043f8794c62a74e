import { expect, test } from "vitest";
import { questionRouter, type RunningCall } from "../../src/mcp/questions.js";

const QUESTION = {
  message: "Which size?",
  requestedSchema: { type: "object" as const, properties: {} },
};

function callOf(id: string) {
  let end = (_answered: boolean) => {};
  const answered = new Promise<boolean>((resolve) => (end = resolve));
  const context = { user: { id }, ask: () => ({ action: "accept", content: { by: id } }) };
  return { context, answered, end, abort() {} } as unknown as RunningCall & { end: typeof end };
}

test("of two questions at once, one is cancelled and the other finds its asker", async () => {
  const [first, second] = [callOf("a"), callOf("b")];
  const answer = questionRouter(new Set([first, second]), new Map());
  const waiting = answer(QUESTION);
  expect(await answer(QUESTION)).toEqual({ action: "cancel" });
  second.end(true);
  expect(await waiting).toMatchObject({ content: { by: "a" } });
});

test("a question that may be from someone's abandoned call is shown to nobody", async () => {
  const [first, second] = [callOf("a"), callOf("b")];
  const waiting = questionRouter(new Set([first, second]), new Map())(QUESTION);
  first.end(false);
  expect(await waiting).toEqual({ action: "cancel" });
  expect(await questionRouter(new Set([second]), new Map([["a", Date.now()]]))(QUESTION)).toEqual({
    action: "cancel",
  });
});
