import fc from "fast-check";
import { expect, test } from "vitest";
import { TextGate } from "../../src/models/text-gate.js";

function pass(text: string, size: number) {
  const gate = new TextGate(new Set(["get_payslip", "calculate"]));
  let shown = "";
  for (let at = 0; at < text.length; at += size) shown += gate.push(text.slice(at, at + size));
  return { shown, answer: gate.finish() };
}

test.each([
  '<tool_call>\n{"name":"get_payslip"}\n</tool_call>',
  "<function=get_payslip>{}</function>",
  "<get_payslip month='2026-09'/>",
  '[TOOL_CALLS] [{"name": "x", "arguments": {}}]',
  '{"name": "get_payslip"}',
  'One moment. {"tool": "payslips", "args": {}}',
  "<|python_tag|>get_payslip()",
  "I will now call `get_payslip` for September.",
  'Action: get_payslip\nAction Input: {"month": "2026-09"}',
  'calculate("1+1")',
])("%j is a written call, and none of it shows", (text) => {
  for (const size of [1, 2, 3, 7, 100]) {
    const { shown, answer } = pass(text, size);
    expect(answer).toBeUndefined();
    expect(shown).not.toMatch(/[<{]|get_|TOOL|calculate/);
  }
});

test.each([
  "Leave of < 3 days needs no note.",
  "I will calculate that for you: 5.",
  "According to get_payslip, it is 5.",
  "Write to <hr@example.com>.",
  "Let me know if you want me to use get_payslip.",
])("%j is an answer", (text) => {
  const { shown, answer } = pass(text, 3);
  expect(shown + answer?.rest).toBe(text);
});

test("a plain first word is not held back, and thoughts are never shown", () => {
  expect(pass("You", 9).shown).toBe("You");
  expect(pass("<think>call get_payslip()?</think>\nIt is 5.", 2)).toEqual({
    shown: "",
    answer: { text: "It is 5.", rest: "It is 5." },
  });
});

test("however an answer is cut into pieces, it arrives whole", () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 80 }), fc.integer({ min: 1, max: 9 }), (text, size) => {
      const { shown, answer } = pass(text, size);
      fc.pre(answer !== undefined);
      expect(shown + answer.rest).toBe(text.trimStart());
    }),
    { seed: 1, numRuns: 500 },
  );
});
