import { type Fields, isRecord, parseJson } from "../../common/json.js";
import {
  alternativesOf,
  choicesOf,
  type JsonSchema,
  propertiesOf,
  requiredOf,
  takes,
  typeOf,
} from "../schema.js";

/** Mends the slips that models make, only where the schema leaves one reading. */
export function repairArguments(input: unknown, schema: JsonSchema): unknown {
  const empty = input == null || (typeof input === "string" && input.trim() === "");
  return repair(empty ? {} : input, { type: "object", ...schema }, schema);
}

function repair(given: unknown, schema: unknown, root: JsonSchema): unknown {
  const alternatives = alternativesOf(schema, root);
  const value = convert(given, (type) => alternatives.some((option) => takes(option, type)));
  const fitting = alternatives.filter((option) => takes(option, typeOf(value)));
  if (typeof value === "string") return matchChoice(value, fitting);
  const [only] = fitting;
  if (!only || fitting.length > 1) return value;
  if (Array.isArray(value)) return value.map((item) => repair(item, only.items, root));
  return isRecord(value) ? repairFields(value, only, root) : value;
}

function convert(value: unknown, allowed: (type: string) => boolean): unknown {
  if (allowed(typeOf(value))) return value;
  if (Number.isSafeInteger(value) && allowed("string")) return String(value);
  if (typeof value !== "string") return value;
  const text = value.trim();
  // Fifteen digits always survive as a number. "03" is 3; "1,000" has two readings.
  if (allowed("number") && /^-?\d+(\.\d+)?$/.test(text)) {
    return text.replace(/\D/g, "").length <= 15 ? Number(text) : value;
  }
  if (allowed("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const parsed = /^[[{]/.test(text) ? parseJson(text) : undefined;
  return parsed !== undefined && allowed(typeOf(parsed)) ? parsed : value;
}

const loosely = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** The one name that differs from `given` only in letter case and separators. */
function soleMatch(given: string, names: readonly unknown[]): string {
  if (names.includes(given)) return given;
  const matches = names.filter(
    (name) => typeof name === "string" && loosely(name) === loosely(given),
  );
  return matches.length === 1 ? String(matches[0]) : given;
}

function matchChoice(value: string, fitting: readonly JsonSchema[]): string {
  const choices = fitting.map(choicesOf);
  return choices.includes(undefined) ? value : soleMatch(value, choices.flat());
}

function repairFields(fields: Fields, schema: JsonSchema, root: JsonSchema): Fields {
  const properties = propertiesOf(schema);
  const entries = Object.entries(fields).flatMap(([given, value]) => {
    const match = soleMatch(given, Object.keys(properties));
    const name = Object.hasOwn(fields, match) ? given : match;
    if (!Object.hasOwn(properties, name)) return [[name, value]];
    const optional = !requiredOf(schema).includes(name);
    if (optional && meansAbsent(value, alternativesOf(properties[name], root))) return [];
    return [[name, repair(value, properties[name], root)]];
  });
  return Object.fromEntries(entries);
}

function meansAbsent(value: unknown, alternatives: readonly JsonSchema[]): boolean {
  // A field of no stated type may still coerce null, into 0 or 1970.
  if (value === null)
    return !alternatives.some(
      (option) => (option.type ?? choicesOf(option)) && takes(option, "null"),
    );
  return value === undefined || (value === "" && !alternatives.some(takesEmptyText));
}

function takesEmptyText(schema: JsonSchema): boolean {
  const constrained = Boolean(schema.minLength || schema.pattern || schema.format);
  return takes(schema, "string") && (choicesOf(schema)?.includes("") ?? !constrained);
}
