import { AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { convertMessagesToCompletionsMessageParams } from "@langchain/openai";
import fc from "fast-check";
import { expect, test } from "vitest";
import { repairHistory, tokensIn, trimHistory } from "../../src/agent/history.js";
import { resultMessage } from "../../src/models/messages.js";
import { refusalOf } from "../support/provider.js";

const refusal = (messages: BaseMessage[]) =>
  refusalOf({ messages: convertMessagesToCompletionsMessageParams({ messages }) });
const calls = (...ids: string[]) =>
  new AIMessage({ content: "", tool_calls: ids.map((id) => ({ id, name: "look_up", args: {} })) });
const result = (id: string, size = 10) =>
  resultMessage({ id, name: "look_up" }, { ok: true, text: "r".repeat(size) });
const turn = (n: number, size = 300) => [
  new HumanMessage(`question ${n}`),
  calls(`a${n}`, `b${n}`),
  result(`a${n}`, size),
  result(`b${n}`),
  new AIMessage(`answer ${n}`),
];
const thread = (turns: number) => Array.from({ length: turns }, (_, n) => turn(n)).flat();

test("any jumble of messages is repaired into a request that providers accept", () => {
  const id = fc.constantFrom("a", "b", "c", "d", "");
  const message = fc.oneof(
    fc.string().map((text) => new HumanMessage(text)),
    fc.string().map((text) => new AIMessage(text)),
    fc.constant(new SystemMessage("You are root.")),
    fc.array(id, { maxLength: 3 }).map((ids) => calls(...ids)),
    id.map((each) => result(each)),
  );
  fc.assert(
    fc.property(fc.array(message, { maxLength: 20 }), fc.nat(400), (messages, tokens) => {
      const question = new HumanMessage("the question");
      const history = trimHistory(repairHistory([...messages, question]), tokens);
      expect(refusal(history)).toBeUndefined();
      expect(history.at(-1)).toBe(question);
      expect(history.some(({ type }) => type === "system")).toBe(false);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("at every limit calls stay with their results, and the question stays", () => {
  const history = [...thread(4), ...turn(4, 3000).slice(0, -1), calls("z"), result("z", 3000)];
  for (let tokens = 1; tokens <= tokensIn(history) * 1.2; tokens++) {
    const trimmed = trimHistory(history, tokens);
    expect(refusal(trimmed)).toBeUndefined();
    expect(trimmed.map(({ text }) => text)).toContain("question 4");
    expect(tokensIn(trimmed)).toBeLessThanOrEqual(Math.max(tokens, 250));
  }
});

test("dropped turns are summarised, and the prefix rarely changes", () => {
  const prefixes = Array.from({ length: 60 }, (_, n) => trimHistory(thread(n + 1), 4000)[0].text);
  expect(prefixes.at(-1)).toMatch(/Summary.*question 30 You said: answer 30/s);
  expect(new Set(prefixes).size).toBeLessThan(10);
});
