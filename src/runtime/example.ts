import { alternativesOf, choicesOf, propertiesOf, requiredOf, takes } from "./schema-walk.js";
import type { JsonSchema } from "./schema.js";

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
