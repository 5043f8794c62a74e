import type { Body } from "./provider.js";

const KEYWORDS = [
  "type",
  "description",
  "enum",
  "properties",
  "required",
  "items",
  "minimum",
  "maximum",
];
const TYPES = ["string", "integer", "number", "boolean", "array", "object"];

/** What OpenAI, Anthropic, Gemini or llama.cpp is known to refuse in a tool's parameters. */
export function unportable(schema: Body): string[] {
  if (schema.type !== "object" || !schema.properties) return ["the top level is not an object"];
  const names = Object.keys(schema.properties).filter((name) => !/^[\w.-]{1,64}$/.test(name));
  return [...names.map((name) => `argument name ${name}`), ...faultsIn(schema, "")];
}

function faultsIn(schema: Body, path: string): string[] {
  if (schema.anyOf) {
    if (Object.keys(schema).length > 1) return [`${path}: keywords beside anyOf`];
    return schema.anyOf.flatMap((member: Body) => faultsIn(member, `${path}|`));
  }
  const fields = Object.entries(schema.properties ?? {});
  const faults = [
    ...Object.keys(schema).filter((keyword) => !KEYWORDS.includes(keyword)),
    !TYPES.includes(schema.type) && "no single type",
    path !== "" && schema.type === "object" && fields.length === 0 && "open object",
    schema.type === "array" && !schema.items && "list without items",
    schema.enum &&
      (schema.type !== "string" || schema.enum.length === 0) &&
      "enum that is not of text",
    schema.enum?.some((choice: unknown) => !choice || typeof choice !== "string") &&
      "enum value that is not text",
    schema.required?.some((name: string) => !Object.hasOwn(schema.properties, name)) &&
      "unknown required field",
    [schema.minimum, schema.maximum].some((bound) => Math.abs(bound) > 2 ** 31) && "huge bound",
  ];
  return [
    ...faults.filter(Boolean).map((fault) => `${path}: ${fault}`),
    ...fields.flatMap(([name, field]) => faultsIn(field, `${path}.${name}`)),
    ...(schema.items ? faultsIn(schema.items, `${path}[]`) : []),
  ];
}
