import { ToolError } from "../../../pipeline/result.js";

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

function notArithmetic(reason: string): ToolError {
  return new ToolError(
    "invalid_arguments",
    reason,
    "Write one arithmetic expression with plain numbers, such as round((142000 - 12000) * 15%, 2). There are no variables, loops or other code.",
  );
}

const isNumber = (token: string): boolean => /^\.?\d/.test(token);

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
function tokenise(expression: string): string[] {
  if (/\b\d{4}-\d\d-\d\d\b/.test(expression)) throw notArithmetic("Dates cannot be calculated.");
  const plain = REWRITES.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    expression.toLowerCase().replace(/\s+/g, " ").trim(),
  );
  return (plain.match(TOKEN) ?? []).map((token) =>
    Object.hasOwn(SYNONYMS, token) ? String(SYNONYMS[token]) : token,
  );
}

const MAX_DEPTH = 40;

/** The functions that the sandbox defines, with the fewest and the most arguments of each. */
const FUNCTIONS = new Map<string, [number, number]>([
  ["round", [1, 2]],
  ["floor", [1, 1]],
  ["ceil", [1, 1]],
  ["trunc", [1, 1]],
  ["abs", [1, 1]],
  ["sqrt", [1, 1]],
  ["pow", [2, 2]],
  ["min", [1, Infinity]],
  ["max", [1, Infinity]],
  ["sum", [1, Infinity]],
  ["avg", [1, Infinity]],
]);

const PRODUCTS = new Map<string | undefined, string>([
  ["*", "multiply"],
  ["/", "divide"],
  ["mod", "remainder"],
]);

interface Value {
  code: string;
  isPercentage?: boolean;
}

const call = (name: string, ...args: Value[]): Value => ({
  code: `${name}(${args.map(({ code }) => code).join(",")})`,
});

/**
 * Turns arithmetic into calls on decimals, such as add(number("0.1"),number("0.2")), because
 * JavaScript's own operators work in binary floating point. Only digits are copied from the input.
 */
export function compile(expression: string): string {
  const tokens = tokenise(expression);
  let depth = 0;
  /** The first number with commas in the arguments that are being read. */
  let grouped: string | undefined;

  const accept = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[0] ?? "") ? tokens.shift() : undefined;

  function unexpected(): Error {
    const [next] = tokens;
    return notArithmetic(next ? `"${next}" is not understood here.` : "The expression is cut off.");
  }

  function closed<T>(inner: T): T {
    if (!accept(")")) throw unexpected();
    return inner;
  }

  function sum(): Value {
    let left = product();
    for (let sign = accept("+", "-"); sign; sign = accept("+", "-")) {
      const right = product();
      // As on a calculator, 200 + 10% is 220, and 5% + 10% is 15%.
      const share = right.isPercentage && !left.isPercentage ? "Share" : "";
      const { code } = call(`${sign === "+" ? "add" : "subtract"}${share}`, left, right);
      left = { code, isPercentage: left.isPercentage && right.isPercentage };
    }
    return left;
  }

  function product(): Value {
    let left = signed();
    for (let name = PRODUCTS.get(tokens[0]); name; name = PRODUCTS.get(tokens[0])) {
      tokens.shift();
      left = call(name, left, signed());
    }
    return left;
  }

  function signed(): Value {
    if (++depth > MAX_DEPTH) throw notArithmetic(`It is nested over ${MAX_DEPTH} deep.`);
    const sign = accept("+", "-");
    const value = sign ? signed() : power();
    depth--;
    return sign === "-" ? { ...value, ...call("negate", value) } : value;
  }

  function power(): Value {
    let value = operand();
    if (accept(".tofixed")) value = call("round", value, ...argumentsOf("toFixed", 1, 1));
    const base = accept("%") ? { ...call("percent", value), isPercentage: true } : value;
    return accept("^") ? call("pow", base, signed()) : base;
  }

  function operand(): Value {
    if (accept("(")) return closed(sum());
    const [token = ""] = tokens;
    const arity = FUNCTIONS.get(token);
    if (!arity && !isNumber(token)) throw unexpected();
    tokens.shift();
    if (arity) return call(token, ...argumentsOf(token, ...arity));
    if (token.includes(",")) grouped ??= token;
    return { code: `number("${token.replaceAll(",", "")}")` };
  }

  function argumentsOf(name: string, fewest: number, most: number): Value[] {
    if (!accept("(")) throw unexpected();
    // No number of decimal places has three digits, so in round 1,000 is one number.
    const takesList = most > 1 && name !== "round";
    // One value is no list, so max(100,200) has two.
    if (takesList && tokens[1] === ")" && /^\d+(?:,[1-9]\d+)+$/.test(tokens[0] ?? "")) {
      tokens.splice(0, 1, ...String(tokens[0]).split(/(,)/));
    }
    const outer = grouped;
    grouped = undefined;
    const args = [sum()];
    const commas = new Set<string>();
    for (let comma = accept(",", ", "); comma; comma = accept(",", ", ")) {
      commas.add(comma);
      args.push(sum());
    }
    if (takesList && grouped && (commas.has(",") || commas.size === 0)) {
      throw notArithmetic(
        `"${grouped}" could be one number or several. Put a space after each comma between values.`,
      );
    }
    grouped = outer;
    if (args.length < fewest || args.length > most) {
      throw notArithmetic(`${name} was given the wrong number of values.`);
    }
    return closed(args);
  }

  const { code } = sum();
  if (tokens.length > 0) throw unexpected();
  return code;
}
