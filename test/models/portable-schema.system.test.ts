import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { MAX_SCHEMA_CHARACTERS, portableSchema } from "../../src/models/portable-schema.js";
import { defineTool } from "../../src/pipeline/tool.js";
import { scriptedDesk } from "../support/desk.js";
import { unportable } from "../support/portability.js";
import { type Body, calling } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

const portable = (schema: object): Body => portableSchema(schema as never);
const fieldOf = (field: z.ZodType | object) =>
  portable("_zod" in field ? z.toJSONSchema(z.object({ field })) : { properties: { field } })
    .properties.field;

test.each<[string, z.ZodType | object, object]>([
  ["a date", z.iso.date(), { type: "string", description: "YYYY-MM-DD" }],
  ["a pattern", z.string().regex(/^\d{4}$/), { type: "string", description: "Matches ^[0-9]{4}$" }],
  [
    "a pattern with an example",
    z
      .string()
      .regex(/^HR-\d+$/)
      .meta({ examples: ["HR-1"], description: "The ticket." }),
    { type: "string", description: 'The ticket. Like "HR-1"' },
  ],
  ["lengths", z.string().min(10).max(300), { type: "string", description: "10-300 characters" }],
  ["a huge length", z.string().max(100_000), { type: "string" }],
  ["an integer's huge bounds", z.int(), { type: "integer" }],
  ["exclusive whole bounds", z.int().gt(0).lt(13), { type: "integer", minimum: 1, maximum: 12 }],
  ["an exclusive bound", z.number().positive(), { type: "number", description: "Above 0" }],
  ["a default", z.boolean().default(false), { type: "boolean", description: "Default false" }],
  ["a nullable", z.string().nullable().describe("Why"), { type: "string", description: "Why" }],
  [
    "a union of literals",
    z.union([z.literal("a"), z.literal("b")]),
    { type: "string", enum: ["a", "b"] },
  ],
  ["an enum of numbers", { enum: [5, 10] }, { type: "number", description: "One of 5, 10" }],
  [
    "an open object",
    z.record(z.string(), z.number()),
    { type: "string", description: "JSON object" },
  ],
  [
    "a list of types",
    { type: ["string", "number", "null"] },
    { anyOf: [{ type: "string" }, { type: "number" }] },
  ],
  [
    "a tuple",
    z.tuple([z.number(), z.number()]),
    expect.objectContaining({ type: "array", items: { type: "number" } }),
  ],
])("%s", (_case, field, shown) => {
  expect(fieldOf(field)).toEqual(shown);
});

test("a union at the top becomes one object", () => {
  const input = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("a"), n: z.number() }),
    z.object({ kind: z.literal("b") }),
  ]);
  expect(portable(z.toJSONSchema(input))).toEqual({
    type: "object",
    properties: { kind: { type: "string", enum: ["a", "b"] }, n: { type: "number" } },
    required: ["kind"],
  });
});

test("references are written out, and a cycle ends in JSON text", () => {
  const node = {
    type: "object",
    properties: { name: { type: "string" }, parent: { $ref: "#/$defs/node" } },
  };
  const { tree } = portable({
    $defs: { node },
    properties: { tree: { $ref: "#/$defs/node", description: "Top" } },
  }).properties;
  expect(tree.description).toBe("Top");
  expect(tree.properties.parent.properties.parent).toEqual({
    type: "string",
    description: "JSON object",
  });
});

test("fields may be named like keywords, and a name that Anthropic refuses is put into words", () => {
  const shown = portable({
    properties: { pattern: { type: "string" }, año: { type: "integer" } },
    required: ["año", "gone"],
  });
  expect(shown).toEqual({
    type: "object",
    properties: { pattern: { type: "string" } },
    description: 'Also needs "año": {"type":"integer"}',
  });
});

test("schemas that multiply or sprawl stay small", () => {
  const fields = (count: number, field: object) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, { ...field }]));
  for (const schema of [
    { type: "object", properties: fields(30, { $ref: "#" }) },
    { anyOf: Array.from({ length: 100 }, () => ({ $ref: "#" })) },
    { type: "object", properties: fields(1000, { type: "string", description: "x".repeat(500) }) },
  ]) {
    expect(unportable(portable(schema))).toEqual([]);
    expect(JSON.stringify(portable(schema)).length).toBeLessThanOrEqual(MAX_SCHEMA_CHARACTERS);
  }
});

test("any schema, however wrong, comes out portable", () => {
  const junk = fc.jsonValue({ maxDepth: 1 });
  const { schema } = fc.letrec((tie) => {
    const inner = fc.oneof({ maxDepth: 3 }, junk, tie("schema"), tie("schema"));
    const several = fc.array(inner, { maxLength: 2 });
    const keywords = {
      type: fc.constantFrom("string", "integer", "object", "array", "null", "any", [
        "object",
        "string",
      ]),
      properties: fc.dictionary(fc.constantFrom("a", "b", "c d", "constructor"), inner, {
        maxKeys: 2,
      }),
      required: fc.constantFrom(["a"], ["z"], true),
      $ref: fc.constantFrom("#", "#/properties/a", "#/nowhere", "other.json"),
      items: inner,
      oneOf: several,
      allOf: several,
      enum: fc.array(junk, { maxLength: 3 }),
      exclusiveMinimum: junk,
      description: junk,
    };
    return { schema: fc.record(keywords, { requiredKeys: [] }) };
  });
  fc.assert(
    fc.property(schema, (given) => void expect(unportable(portable(given))).toEqual([])),
    { seed: 7, numRuns: 40, endOnFailure: true },
  );
});

test("every built-in tool is portable", async () => {
  const tools = await (await testToolbox()).toolbox.catalogue.all();
  expect(tools.flatMap((tool) => unportable(portableSchema(tool.schema.json)))).toEqual([]);
});

test("the model sees a portable schema, and the full one still validates", async () => {
  const tag = defineTool({
    name: "tag_locker",
    description: "Tag a locker.",
    input: z.object({
      code: z.string().regex(/^\d{4}$/),
      tags: z.record(z.string(), z.number().positive()),
    }),
    effect: "read",
    run: (args) => args,
  });
  const { desk, provider } = await scriptedDesk(
    [
      calling("tag_locker", { code: "12", tags: '{"a":1}' }),
      calling("tag_locker", { code: "1234", tags: '{"a":1}' }),
      { text: "Done." },
    ],
    { tools: [tag] },
  );
  const { calls } = await desk.ask("Tag a locker");
  expect(calls.map(({ result }) => result)).toMatchObject([
    { code: "invalid_arguments" },
    { ok: true, tags: { a: 1 } },
  ]);
  expect(
    provider.requests[0].tools.flatMap((tool: Body) => unportable(tool.function.parameters)),
  ).toEqual([]);
});
