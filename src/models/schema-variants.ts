import { isRecord } from "../common/json.js";
import {
  choicesOf,
  type JsonSchema,
  pointedAt,
  propertiesOf,
  requiredOf,
  typeOf,
} from "../pipeline/schema.js";

const MAX_VARIANTS = 300;
const MAX_NESTING = 12;
const TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"];

export interface Walk {
  readonly root: JsonSchema;
  /** References can multiply a small schema without end, so all work spends these. */
  steps: number;
}

/** A schema as a list of plain ones: no reference, no combination, and one `type` each where it can be told. */
export function variantsOf(
  schema: unknown,
  walk: Walk,
  around: readonly unknown[] = [],
): JsonSchema[] {
  if (!isRecord(schema) || around.includes(schema)) return [{}];
  if (around.length > MAX_NESTING || walk.steps-- <= 0) return [{}];
  const { $ref, allOf, anyOf, oneOf, description, ...rest } = schema;
  const own: JsonSchema = typeof description === "string" ? { ...rest, description } : rest;
  const open = (part: unknown): JsonSchema[] => variantsOf(part, walk, [...around, schema]);
  const demands = [
    ...(typeof $ref === "string" ? [open(pointedAt($ref, walk.root))] : []),
    ...listOf(allOf).map(open),
    ...[anyOf, oneOf].map((union) => listOf(union).flatMap(open).slice(0, MAX_VARIANTS)),
  ];
  let variants = [own];
  for (const choices of demands.filter(({ length }) => length > 0)) {
    const room = walk.steps > 0 ? Math.floor(MAX_VARIANTS / choices.length) : 1;
    variants = variants.slice(0, room).flatMap((one) => choices.map((other) => both(one, other)));
    walk.steps -= variants.length;
  }
  return variants.flatMap(byType).slice(0, MAX_VARIANTS);
}

/** One schema for several of the same type. It takes all that they take, and perhaps more. */
export function eitherOf(variants: readonly JsonSchema[]): JsonSchema {
  const [first = {}] = variants;
  if (variants.length <= 1) return first;
  const { type, description } = first;
  const names = new Set(variants.flatMap((variant) => Object.keys(propertiesOf(variant))));
  const across = (part: (variant: JsonSchema) => unknown): JsonSchema => ({
    anyOf: [...new Set(variants.map(part))].filter((schema) => schema !== undefined),
  });
  return {
    type,
    description,
    enum: variants.every(choicesOf) ? [...new Set(variants.flatMap(choicesOf))] : undefined,
    items: across((variant) => variant.items),
    properties: Object.fromEntries(
      [...names].map((name) => [name, across((variant) => propertiesOf(variant)[name])]),
    ),
    required: requiredOf(first).filter((name) =>
      variants.every((variant) => requiredOf(variant).includes(name)),
    ),
  };
}

function both(one: JsonSchema, other: JsonSchema): JsonSchema {
  const merged = { ...other, ...one, type: other.type ?? one.type };
  if (!one.properties && !other.properties) return merged;
  const properties = { ...propertiesOf(one) };
  for (const [name, schema] of Object.entries(propertiesOf(other))) {
    properties[name] = Object.hasOwn(properties, name)
      ? { allOf: [properties[name], schema] }
      : schema;
  }
  return { ...merged, properties, required: [...new Set([one, other].flatMap(requiredOf))] };
}

function byType(schema: JsonSchema): JsonSchema[] {
  const stated = [schema.type].flat().filter((type) => TYPES.includes(type as string));
  const implied = schema.properties
    ? ["object"]
    : schema.items
      ? ["array"]
      : (choicesOf(schema) ?? []).map(typeOf);
  const types = [...new Set(stated.length > 0 ? stated : implied)];
  return types.length > 0
    ? types.map((type) => ({ ...schema, type }))
    : [{ ...schema, type: undefined }];
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
