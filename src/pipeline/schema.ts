import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { z } from "zod";
import { type Fields, isRecord } from "../common/json.js";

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
  readonly zod?: z.ZodType;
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
    zod: input,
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
      const leaves = errors.filter(({ keyword }) => !SUMMARY_KEYWORDS.has(keyword));
      return { valid: false, problems: leaves.map(toProblem) };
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

function toProblem(error: OutputUnit): Problem {
  return { path: error.instanceLocation.split("/").slice(1).map(decodeURI), rule: error.error };
}

/** The plain schemas that a value may match, with local references and unions opened up. */
export function alternativesOf(schema: unknown, root: JsonSchema, depth = 0): JsonSchema[] {
  if (!isRecord(schema) || depth > 8) return [{}];
  if (typeof schema.$ref === "string")
    return alternativesOf(pointedAt(schema.$ref, root), root, depth + 1);
  const wrapped =
    Array.isArray(schema.allOf) && schema.allOf.length === 1 ? schema.allOf : undefined;
  const union = schema.anyOf ?? schema.oneOf ?? wrapped;
  if (!Array.isArray(union) || schema.type !== undefined) return [schema];
  return union.flatMap((member) => alternativesOf(member, root, depth + 1));
}

/** What a local `$ref` names. */
export function pointedAt(reference: string, root: JsonSchema): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const keys = reference.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.slice(1).reduce<unknown>((node, key) => (node as Fields | undefined)?.[key], root);
}

export function choicesOf(schema: JsonSchema): unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

export function propertiesOf(schema: JsonSchema): JsonSchema {
  return isRecord(schema.properties) ? schema.properties : {};
}

export function requiredOf(schema: JsonSchema): unknown[] {
  return Array.isArray(schema.required) ? schema.required : [];
}

export function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Whether a schema takes values of a type, as `typeOf` names it. */
export function takes(schema: JsonSchema, type: string): boolean {
  if (schema.type === undefined)
    return choicesOf(schema)?.some((choice) => typeOf(choice) === type) ?? true;
  const types = [schema.type].flat();
  return types.includes(type) || (type === "number" && types.includes("integer"));
}

export function wordProblems(problems: readonly Problem[]): string {
  return problems.map(({ path, rule }) => `${path.join(".")} ${rule}`.trim()).join("; ");
}
