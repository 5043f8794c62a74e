import { type Fields, isRecord } from "./result.js";
import { alternativesOf, choicesOf, propertiesOf } from "./schema-walk.js";
import type { Tool } from "./tool.js";

const REDACTED = "[redacted]";
const MAX_FIELDS = 30;
const MAX_TEXT = 64;
// A day, a month or a floor, and never pay.
const SMALL = 31;

/**
 * The arguments as the audit keeps them: values that cannot be pay or anyone's words and, once
 * they are known to be `valid`, those that the tool lists as audited.
 */
export function redactArguments(
  input: unknown,
  { audited = [], schema }: Tool,
  valid: boolean,
): Fields {
  if (!isRecord(input)) return {};
  const isChoice = (name: string, value: unknown): boolean =>
    alternativesOf(propertiesOf(schema.json)[name], schema.json).some((option) =>
      choicesOf(option)?.includes(value),
    );
  const fields = Object.entries(input).slice(0, MAX_FIELDS);
  return Object.fromEntries(
    fields.map(([name, value]) => {
      const kept =
        isHarmless(value) ||
        (valid && audited.includes(name) && isShort(value)) ||
        isChoice(name, value);
      return [name.slice(0, MAX_TEXT), kept ? value : REDACTED];
    }),
  );
}

function isHarmless(value: unknown): boolean {
  if (typeof value === "number") return Number.isInteger(value) && value >= 0 && value <= SMALL;
  return (
    typeof value === "boolean" || (typeof value === "string" && /^\d{4}-\d\d(-\d\d)?$/.test(value))
  );
}

function isShort(value: unknown): boolean {
  return typeof value === "string" ? value.length <= MAX_TEXT : typeof value === "number";
}
