import type { ToolDefinition } from "@langchain/core/language_models/base";
import { perObject } from "../pipeline/catalogue.js";
import { choicesOf, type JsonSchema, propertiesOf, requiredOf } from "../pipeline/schema.js";
import type { Tool } from "../pipeline/tool.js";
import { eitherOf, listOf, variantsOf, type Walk } from "./schema-variants.js";

/** About 3,000 tokens. */
export const MAX_SCHEMA_CHARACTERS = 12_000;
const MAX_DESCRIPTION = 1024;
const MAX_STEPS = 10_000;
/** Anthropic refuses the whole request over one argument with any other name. */
const ARGUMENT_NAME = /^[\w.-]{1,64}$/;
const SCALARS: JsonSchema[] = [{ type: "string" }, { type: "number" }, { type: "boolean" }];

/**
 * Tried in turn until the schema fits: the levels of objects and lists, the characters of each
 * description, the optional fields of each object, and the values of each enum.
 */
const DETAILS = [
  { depth: 8, words: 1000, fields: 200, choices: 300 },
  { depth: 6, words: 200, fields: 200, choices: 60 },
  { depth: 4, words: 80, fields: 200, choices: 60 },
  { depth: 4, words: 0, fields: 200, choices: 60 },
  { depth: 2, words: 80, fields: 200, choices: 60 },
  { depth: 1, words: 0, fields: 200, choices: 60 },
  { depth: 1, words: 0, fields: 20, choices: 20 },
];

interface Place {
  walk: Walk;
  detail: (typeof DETAILS)[number];
  /** The schemas around this one, outermost first. */
  path: readonly unknown[];
}

export type Offered = Pick<Tool, "name" | "description" | "schema">;

/** OpenAI's function format, which LangChain's other chat models read too. */
export const definitionOf = perObject((tool: Offered): ToolDefinition => ({
  type: "function",
  function: {
    name: tool.name,
    description: tool.description.slice(0, MAX_DESCRIPTION),
    parameters: portableSchema(tool.schema.json),
  },
}));

/**
 * The schema that a model is shown: only what OpenAI, Anthropic, Gemini and llama.cpp all take,
 * with other rules put into words. The full one still validates its calls.
 */
export function portableSchema(schema: JsonSchema): JsonSchema {
  let portable: JsonSchema = {};
  for (const detail of DETAILS) {
    const walk = { root: schema, steps: MAX_STEPS };
    portable = argumentsOf({ walk, detail, path: [schema] });
    if (walk.steps > 0 && JSON.stringify(portable).length <= MAX_SCHEMA_CHARACTERS) break;
  }
  return portable;
}

function argumentsOf(place: Place): JsonSchema {
  const variants = variantsOf(place.walk.root, place.walk);
  const whole = eitherOf(variants.filter(({ type }) => (type ?? "object") === "object"));
  const all = Object.entries(propertiesOf(whole));
  const properties = Object.fromEntries(all.filter(([name]) => ARGUMENT_NAME.test(name)));
  const unnamed = all
    .filter(([name]) => !ARGUMENT_NAME.test(name))
    .map(([name, field]) => {
      const need = requiredOf(whole).includes(name) ? "needs" : "takes";
      return `Also ${need} ${JSON.stringify(name)}: ${JSON.stringify(convert(field, place))}`;
    });
  return described(objectOf({ ...whole, properties }, place), unnamed);
}

function convert(schema: unknown, outer: Place): JsonSchema {
  const { walk, detail, path } = outer;
  const variants = variantsOf(schema, walk).filter(({ type }) => type !== "null");
  const place = { walk, detail, path: [...path, schema] };
  const nested = path.length < detail.depth && !path.includes(schema) && walk.steps > 0;
  const types = [...new Set(variants.map(({ type }) => type))].filter(Boolean);
  const forms = types.map((type) =>
    formOf(eitherOf(variants.filter((variant) => variant.type === type)), nested, place),
  );
  // Where real text is allowed too, JSON sent as text would stay text.
  const usable = forms.filter(
    ({ type }, index) => type === types[index] || !types.includes("string"),
  );
  const [first = {}, ...others] = usable.length > 0 ? usable : SCALARS;
  const words = variants
    .map(({ description }) => description)
    .find((text) => typeof text === "string");
  const lead = described(first, [words?.trim().slice(0, detail.words), first.description]);
  // Gemini on Vertex takes nothing beside anyOf, so the first member carries the description.
  return others.length > 0 ? { anyOf: [lead, ...others] } : lead;
}

/** An object whose fields cannot be shown is asked for as JSON text, which the pipeline's repair parses. */
function formOf(schema: JsonSchema, nested: boolean, place: Place): JsonSchema {
  const { type } = schema;
  const { notes = [], ...keywords } = rulesOf(schema, place.detail.choices);
  if (type === "object" && nested) {
    const form = objectOf(schema, place);
    if (Object.keys(propertiesOf(form)).length > 0) return form;
  }
  if (type === "array" && (nested || takesOnlyScalars(schema.items, place.walk))) {
    const tuple = listOf(schema.prefixItems ?? schema.items);
    const items = convert(tuple.length > 0 ? { anyOf: tuple } : schema.items, place);
    return described({ type, items }, notes);
  }
  if (type === "object" || type === "array") return described({ type: "string" }, [`JSON ${type}`]);
  return described({ type, ...keywords }, notes);
}

function takesOnlyScalars(schema: unknown, walk: Walk): boolean {
  return variantsOf(schema, walk).every(
    ({ type }) => type !== "object" && type !== "array" && type !== undefined,
  );
}

function objectOf(schema: JsonSchema, place: Place): JsonSchema {
  const needed = new Set(requiredOf(schema));
  const shown = Object.entries(propertiesOf(schema)).filter(
    ([name, field], index) => field !== false && (needed.has(name) || index < place.detail.fields),
  );
  const required = shown.map(([name]) => name).filter((name) => needed.has(name));
  return {
    type: "object",
    properties: Object.fromEntries(shown.map(([name, field]) => [name, convert(field, place)])),
    ...(required.length > 0 && { required }),
  };
}

function described(schema: JsonSchema, sentences: readonly unknown[]): JsonSchema {
  const description = sentences
    .filter(Boolean)
    .map(String)
    .reduce((text, next) => (text ? `${text.replace(/\.$/, "")}. ${next}` : next), "");
  return description ? { ...schema, description } : schema;
}

/** Larger bounds swell a grammar, and are seldom a rule that a model could break. */
const LARGEST_BOUND = 1_000_000;
const LONGEST_TEXT = 2000;
const CHOICES_NAMED = 8;
const LONGEST_QUOTE = 60;

const FORMATS = new Map<unknown, string>([
  ["date", "YYYY-MM-DD"],
  ["date-time", "ISO 8601 date and time"],
  ["time", "HH:MM:SS"],
  ["duration", "ISO 8601 duration"],
  ["email", "Email address"],
  ["uri", "URL"],
  ["uuid", "UUID"],
]);

/** A plain schema's rules: the keywords that every provider takes, and words for the rest. */
interface Rules {
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  notes?: (string | undefined)[];
}

function rulesOf(schema: JsonSchema, mostChoices: number): Rules {
  const choices = choicesOf(schema)?.filter((choice) => choice !== null) ?? [];
  const rules = choices.length > 0 ? choiceRules(schema, choices, mostChoices) : typeRules(schema);
  const fallback = schema.default === "" ? undefined : quote(schema.default);
  if (!fallback || /default/i.test(String(schema.description))) return rules;
  return { ...rules, notes: [...(rules.notes ?? []), `Default ${fallback}`] };
}

/** Gemini takes only lists of text. */
function choiceRules({ type }: JsonSchema, all: unknown[], mostChoices: number): Rules {
  const choices = all.filter((choice) => (typeof choice === "string") === (type === "string"));
  const complete = choices.length <= mostChoices;
  if (choices.length === 0) return {};
  if (type === "string" && complete && !choices.includes("")) return { enum: choices };
  const named = (complete ? choices : choices.slice(0, CHOICES_NAMED)).map(quote).join(", ");
  return { notes: [`One of ${complete ? named : `${choices.length} values such as ${named}`}`] };
}

function typeRules(schema: JsonSchema): Rules {
  const { type, minItems, maxItems, minLength, maxLength } = schema;
  if (type === "integer" || type === "number") return numberRules(schema);
  if (type === "array") return { notes: [countNote(minItems, maxItems, "items")] };
  if (type !== "string") return {};
  return { notes: [shapeNote(schema) ?? countNote(minLength, maxLength, "characters")] };
}

function numberRules(schema: JsonSchema): Rules {
  const whole = schema.type === "integer";
  const [above, below] = [bound(schema.exclusiveMinimum), bound(schema.exclusiveMaximum)];
  const minimum =
    bound(schema.minimum) ?? (whole && above !== undefined ? Math.floor(above) + 1 : undefined);
  const maximum =
    bound(schema.maximum) ?? (whole && below !== undefined ? Math.ceil(below) - 1 : undefined);
  return {
    ...(minimum !== undefined && { minimum }),
    ...(maximum !== undefined && { maximum }),
    notes: [
      !whole && above !== undefined ? `Above ${above}` : undefined,
      !whole && below !== undefined ? `Below ${below}` : undefined,
      bound(schema.multipleOf) ? `A multiple of ${schema.multipleOf}` : undefined,
    ],
  };
}

/** The shortest way to show what the text must look like. An example says more than a pattern. */
function shapeNote(schema: JsonSchema): string | undefined {
  const { format, pattern, examples, example, description } = schema;
  const said = String(description ?? "");
  const known = FORMATS.get(format);
  if (known) return said.includes(known) ? "" : known;
  if (typeof pattern !== "string") return undefined;
  const sample = listOf(examples)[0] ?? example;
  if (typeof sample === "string")
    return said.includes(sample) ? "" : `Like ${quote(sample) ?? pattern}`;
  if (said.includes("YYYY")) return "";
  return pattern.length <= LONGEST_QUOTE
    ? `Matches ${pattern.replaceAll("\\d", "[0-9]")}`
    : undefined;
}

function countNote(fewest: unknown, most: unknown, unit: string): string | undefined {
  const low = typeof fewest === "number" && fewest > 1 ? fewest : undefined;
  const high = typeof most === "number" && most <= LONGEST_TEXT ? most : undefined;
  if (low && high) return `${low === high ? low : `${low}-${high}`} ${unit}`;
  if (low) return `At least ${low} ${unit}`;
  return high ? `At most ${high} ${unit}` : undefined;
}

function bound(value: unknown): number | undefined {
  return typeof value === "number" && Math.abs(value) <= LARGEST_BOUND ? value : undefined;
}

function quote(value: unknown): string | undefined {
  const json = value == null ? undefined : JSON.stringify(value);
  return json && json.length <= LONGEST_QUOTE ? json : undefined;
}
