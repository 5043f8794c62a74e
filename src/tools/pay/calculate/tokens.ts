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
const TOKEN = new RegExp(String.raw`${GROUPED}|${PLAIN}|\.tofixed|[a-z]+|\*\*|, |\S`, "gu");

export function notArithmetic(reason: string): ToolError {
  return new ToolError(
    "invalid_arguments",
    reason,
    "Write one arithmetic expression with plain numbers, such as round((142000 - 12000) * 15%, 2). There are no variables, loops or other code.",
  );
}

export const isNumber = (token: string): boolean => /^\.?\d/.test(token);

/** Other ways of writing the same arithmetic, as in JavaScript or on paper. */
const REWRITES: readonly [RegExp, string][] = [
  [/^return\b|[=;]$/g, ""],
  [/\bmath\.|\b(?:number|parsefloat)(?=\()/g, ""],
  [/\p{Sc}/gu, " "],
  [/(?<=\d)_(?=\d)/g, ""],
  // sum([1, 2]) is sum(1, 2).
  [/\((?:\.\.\.)?\[([^[\]]*)\]\)/g, "($1)"],
  // 17 % 5 and 17%5 are remainders. 17% is a percentage.
  [/ % (?=[\d(])|(?<=\S)%(?=\d)/g, " mod "],
];

/** Numbers keep their commas: only the parser knows whether one could part two arguments. */
export function tokenise(expression: string): string[] {
  if (/\b\d{4}-\d\d-\d\d\b/.test(expression)) throw notArithmetic("Dates cannot be calculated.");
  const plain = REWRITES.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    expression.toLowerCase().replace(/\s+/g, " ").trim(),
  );
  return (plain.match(TOKEN) ?? []).map((token) =>
    Object.hasOwn(SYNONYMS, token) ? String(SYNONYMS[token]) : token,
  );
}
