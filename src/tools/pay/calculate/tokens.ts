import { ToolError } from "../../../runtime/result.js";

const SYNONYMS: Readonly<Record<string, string>> = {
  "**": "^",
  "×": "*",
  x: "*",
  of: "*",
  "÷": "/",
  "−": "-",
  "[": "(",
  "]": ")",
};

// 1,234,567 and 12,34,567.
const GROUPED = String.raw`[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3})(?:\.\d+)?(?!\d)`;
const PLAIN = String.raw`(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const TOKEN = new RegExp(String.raw`${GROUPED}|${PLAIN}|(?:math\.)?[a-z]+|\*\*|\S`, "gu");

export function notArithmetic(reason: string): ToolError {
  return new ToolError(
    "invalid_arguments",
    reason,
    "Write one arithmetic expression with plain numbers, such as round((142000 - 12000) * 15%, 2). There are no variables, loops or other code.",
  );
}

export const isNumber = (token: string): boolean => /^\.?\d/.test(token);

/** Numbers keep their commas: only the parser knows whether one could part two arguments. */
export function tokenise(expression: string): string[] {
  if (/\b\d{4}-\d\d-\d\d\b/.test(expression)) throw notArithmetic("Dates cannot be calculated.");
  const tokens = expression.toLowerCase().match(TOKEN) ?? [];
  return tokens
    .filter((token) => !/^\p{Sc}$/u.test(token))
    .map((token) =>
      Object.hasOwn(SYNONYMS, token) ? String(SYNONYMS[token]) : token.replace("math.", ""),
    );
}
