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
  return "_zod" in input ? fromZod(input as z.ZodType) : fromJsonSchema(input);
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
      // The validator marks up the schema that it is given.
      validator ??= new Validator(structuredClone(json), "2020-12", false);
      const { valid, errors } = validator.validate(args);
      if (valid) return { valid: true, args: args as Fields };
      return { valid: false, problems: errors.filter(isLeaf).map(toProblem) };
    },
  };
}

const SUMMARY_KEYWORDS = new Set(["properties", "items", "prefixItems", "$ref", "allOf", "false"]);

function isLeaf(error: OutputUnit): boolean {
  return !SUMMARY_KEYWORDS.has(error.keyword);
}

function toProblem(error: OutputUnit): Problem {
  return { path: error.instanceLocation.split("/").slice(1).map(decodeURI), rule: error.error };
}
