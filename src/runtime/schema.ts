import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { z } from "zod";
import type { Fields } from "./result.js";

export type JsonSchema = Fields;

export interface Problem {
  /** Where in the arguments, such as ["half_days", "0", "date"]. */
  path: string[];
  rule: string;
}

export type Validation = { valid: true; args: Fields } | { valid: false; problems: Problem[] };

/** A tool's input, whether it was written in zod or as JSON Schema. */
export interface Schema {
  readonly json: JsonSchema;
  validate(args: unknown): Promise<Validation>;
}

export function toSchema(input: z.ZodType | JsonSchema): Schema {
  if ("_zod" in input) return fromZod(input as z.ZodType);
  if ("safeParse" in input)
    throw new TypeError(
      "An input must be a zod 4 schema or a JSON Schema. For zod 3, use LangChain's tool().",
    );
  return fromJsonSchema(input);
}

function fromZod(input: z.ZodType): Schema {
  let json: JsonSchema | undefined;
  return {
    get json(): JsonSchema {
      return (json ??= z.toJSONSchema(input, { io: "input", unrepresentable: "any" }));
    },
    async validate(args) {
      const parsed = await input.safeParseAsync(args);
      if (parsed.success) return { valid: true, args: parsed.data as Fields };
      const problems = parsed.error.issues.map((issue) => ({
        path: issue.path.map(String),
        rule: issue.message,
      }));
      return { valid: false, problems };
    },
  };
}

function fromJsonSchema(json: JsonSchema): Schema {
  let validator: Validator | undefined;
  return {
    json,
    async validate(args) {
      validator ??= new Validator(strictCopyOf(json), "2020-12", false);
      const { valid, errors } = validator.validate(args);
      if (valid) return { valid: true, args: args as Fields };
      return { valid: false, problems: errors.filter(isLeaf).map(toProblem) };
    },
  };
}

/** The validator marks up its schema, and compiles patterns with the `u` flag, which forbids needless escapes. */
function strictCopyOf(json: JsonSchema): JsonSchema {
  const toCode = (escape: string, character: string): string =>
    /[^\w\u0080-\uffff]|_/.test(character)
      ? `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`
      : escape;
  return JSON.parse(JSON.stringify(json), (key, value: unknown) =>
    key === "pattern" && typeof value === "string" ? value.replace(/\\(.)/g, toCode) : value,
  ) as JsonSchema;
}

const SUMMARY_KEYWORDS = new Set(["properties", "items", "prefixItems", "$ref", "allOf", "false"]);

function isLeaf(error: OutputUnit): boolean {
  return !SUMMARY_KEYWORDS.has(error.keyword);
}

function toProblem(error: OutputUnit): Problem {
  return { path: error.instanceLocation.split("/").slice(1).map(decodeURI), rule: error.error };
}
