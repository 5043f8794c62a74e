import { failure, type ToolFailure } from "../result.js";
import {
  alternativesOf,
  choicesOf,
  type JsonSchema,
  type Problem,
  propertiesOf,
  requiredOf,
  takes,
} from "../schema.js";
import type { RateLimiter, Step } from "../step.js";
import { mayCall, type Tool } from "../tool.js";
import { repairArguments } from "./repair.js";

const MAX_CHARACTERS = 200_000;
const MAX_DEPTH = 32;
const PROBLEMS_SHOWN = 6;

export const authorize: Step = async (call, next) => {
  if (mayCall(call.context.user, call.tool)) return next(call);
  return failure(
    "forbidden",
    `${call.tool.name} needs the role ${call.tool.roles?.join(" or ")}.`,
    "Do not retry. Tell the user that this is not open to them.",
  );
};

const DEFAULT_LIMITS = {
  read: { calls: 120, perSeconds: 60 },
  write: { calls: 30, perSeconds: 60 },
};

export function rateLimit(limiter: RateLimiter): Step {
  return async (call, next) => {
    const { tool, context } = call;
    const limit = tool.rateLimit ?? DEFAULT_LIMITS[tool.effect];
    const waitMs = await limiter.take(`tool:${tool.name}:${context.user.id}`, limit);
    if (waitMs === 0) return next(call);
    const seconds = Math.ceil(waitMs / 1000);
    return failure(
      "rate_limited",
      `Too many requests of this kind. Try again in ${seconds} s.`,
      `Do not retry now. Tell the user to wait ${seconds} seconds.`,
      { retry_after_seconds: seconds },
    );
  };
}

export const repairAndValidate: Step = async (call, next) => {
  const { schema } = call.tool;
  const input = findExcess(call.input) ? call.input : repairArguments(call.input, schema.json);
  const excess = findExcess(input);
  if (excess) return failure("invalid_arguments", excess, "Send shorter, plainer arguments.");
  const checked = await schema.validate(input);
  if (!checked.valid) return explain(call.tool, checked.problems);
  return next({ ...call, input, args: checked.args });
};

/** Why a value is too much to check or to store. */
export function findExcess(input: unknown): string | undefined {
  let characters = 0;
  const open: [unknown, number][] = [[input, 0]];
  for (let entry = open.pop(); entry; entry = open.pop()) {
    const [value, depth] = entry;
    characters += typeof value === "string" ? value.length + 1 : 1;
    if (characters > MAX_CHARACTERS) return `The arguments are over ${MAX_CHARACTERS} characters.`;
    if (depth > MAX_DEPTH) return `The arguments are nested over ${MAX_DEPTH} deep.`;
    // PostgreSQL cannot store it.
    if (typeof value === "string" && value.includes("\0")) return "The text holds a NUL character.";
    if (typeof value !== "object" || value === null) continue;
    for (const [key, item] of Object.entries(value)) open.push([key, depth], [item, depth + 1]);
  }
  return undefined;
}

async function explain({ name, schema }: Tool, problems: Problem[]): Promise<ToolFailure> {
  const rules = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, rule }) => `${path.join(".") || "arguments"}: ${rule.slice(0, 300)}`);
  const fields = problems.flatMap(({ path }) => path.slice(0, 1));
  const example = exampleOf(schema.json, schema.json, fields);
  const lead = (await schema.validate(example)).valid ? "A valid example" : "The shape";
  return failure(
    "invalid_arguments",
    rules.join("; "),
    `Correct this and call ${name} again, or ask the user for what is missing. ${lead}: ${JSON.stringify(example)}`,
  );
}

const BY_FORMAT: Readonly<Record<string, string>> = {
  date: "2027-03-15",
  "date-time": "2027-03-15T09:00:00Z",
  email: "name@example.com",
  uri: "https://example.com/",
};

/** A value of a schema's shape. An object has its required fields, and those in `also`. */
export function exampleOf(
  schema: unknown,
  root: JsonSchema,
  also: readonly string[] = [],
  depth = 0,
): unknown {
  const plain = alternativesOf(schema, root).find((option) => option.type !== "null") ?? {};
  const stated = Array.isArray(plain.examples) ? plain.examples[0] : undefined;
  const given = stated ?? choicesOf(plain)?.[0] ?? plain.default;
  if (given != null || depth > 4) return given ?? null;
  if (plain.properties || plain.type === "object") {
    const shown = Object.entries(propertiesOf(plain)).filter(
      ([name]) => requiredOf(plain).includes(name) || also.includes(name),
    );
    return Object.fromEntries(
      shown.map(([name, field]) => [name, exampleOf(field, root, [], depth + 1)]),
    );
  }
  if (takes(plain, "string")) return BY_FORMAT[String(plain.format)] ?? exampleText(plain);
  if (takes(plain, "number")) return exampleNumber(plain);
  return takes(plain, "array") ? [exampleOf(plain.items, root, [], depth + 1)] : true;
}

function exampleText({ minLength = 0, maxLength = 200 }: JsonSchema): string {
  const length = Math.min(Number(minLength), 200);
  return "your text here".padEnd(length, ".").slice(0, Number(maxLength));
}

function exampleNumber(schema: JsonSchema): number {
  const least = Number(schema.minimum ?? Number(schema.exclusiveMinimum ?? -Infinity) + 1);
  const most = Number(schema.maximum ?? Number(schema.exclusiveMaximum ?? Infinity) - 1);
  return Math.min(Math.max(1, least), most);
}
