import { isRecord } from "./result.js";
import type { JsonSchema } from "./schema.js";

/** The plain schemas that a value may match, with local references and unions opened up. */
export function alternativesOf(schema: unknown, root: JsonSchema, depth = 0): JsonSchema[] {
  if (!isRecord(schema) || depth > 8) return [{}];
  if (typeof schema.$ref === "string")
    return alternativesOf(follow(schema.$ref, root), root, depth + 1);
  const wrapped =
    Array.isArray(schema.allOf) && schema.allOf.length === 1 ? schema.allOf : undefined;
  const union = schema.anyOf ?? schema.oneOf ?? wrapped;
  if (!Array.isArray(union) || schema.type !== undefined) return [schema];
  return union.flatMap((member) => alternativesOf(member, root, depth + 1));
}

function follow(reference: string, root: JsonSchema): unknown {
  if (!reference.startsWith("#")) return undefined;
  const keys = reference.split("/").slice(1);
  return keys.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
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
