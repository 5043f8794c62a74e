import { choicesOf, type JsonSchema } from "../pipeline/schema.js";
import { listOf } from "./schema-variants.js";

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
export interface Rules {
  keywords: JsonSchema;
  notes: (string | undefined)[];
}

export function rulesOf(schema: JsonSchema, mostChoices: number): Rules {
  const choices = choicesOf(schema)?.filter((choice) => choice !== null) ?? [];
  const { keywords, notes } =
    choices.length > 0 ? choiceRules(schema, choices, mostChoices) : typeRules(schema);
  const fallback = schema.default === "" ? undefined : quote(schema.default);
  const mentioned = /default/i.test(String(schema.description));
  return {
    keywords,
    notes: [...notes, fallback && !mentioned ? `Default ${fallback}` : undefined],
  };
}

/** Gemini takes only lists of text. */
function choiceRules({ type }: JsonSchema, all: unknown[], mostChoices: number): Rules {
  const choices = all.filter((choice) => (typeof choice === "string") === (type === "string"));
  const complete = choices.length <= mostChoices;
  if (choices.length === 0) return { keywords: {}, notes: [] };
  if (type === "string" && complete && !choices.includes(""))
    return { keywords: { enum: choices }, notes: [] };
  const named = (complete ? choices : choices.slice(0, CHOICES_NAMED)).map(quote).join(", ");
  return {
    keywords: {},
    notes: [complete ? `One of ${named}` : `One of ${choices.length} values such as ${named}`],
  };
}

function typeRules(schema: JsonSchema): Rules {
  if (schema.type === "integer" || schema.type === "number") return numberRules(schema);
  if (schema.type === "array")
    return { keywords: {}, notes: [countNote(schema.minItems, schema.maxItems, "items")] };
  if (schema.type !== "string") return { keywords: {}, notes: [] };
  const shape = shapeNote(schema);
  return {
    keywords: {},
    notes: [shape ?? countNote(schema.minLength, schema.maxLength, "characters")],
  };
}

function numberRules(schema: JsonSchema): Rules {
  const whole = schema.type === "integer";
  const [above, below] = [bound(schema.exclusiveMinimum), bound(schema.exclusiveMaximum)];
  const minimum =
    bound(schema.minimum) ?? (whole && above !== undefined ? Math.floor(above) + 1 : undefined);
  const maximum =
    bound(schema.maximum) ?? (whole && below !== undefined ? Math.ceil(below) - 1 : undefined);
  return {
    keywords: {
      ...(minimum !== undefined && { minimum }),
      ...(maximum !== undefined && { maximum }),
    },
    notes: [
      !whole && above !== undefined ? `Above ${above}` : undefined,
      !whole && below !== undefined ? `Below ${below}` : undefined,
      bound(schema.multipleOf) ? `A multiple of ${schema.multipleOf}` : undefined,
    ],
  };
}

/** The shortest way to show what the text must look like. An example says more than a pattern. */
function shapeNote({
  format,
  pattern,
  examples,
  example,
  description,
}: JsonSchema): string | undefined {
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
