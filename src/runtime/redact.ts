import { type Fields, isRecord } from "./result.js";
import type { Tool } from "./tool.js";

const REDACTED = "[redacted]";
const MAX_FIELDS = 30;
const MAX_TEXT = 64;
const SENSITIVE_NAME =
  /pay|salar|wage|amount|bonus|gross|net|tax|sum|total|bank|account|iban|ssn|secret|token|passw|key|pin|note|text|message|comment|reason|body|query/i;

/** The arguments as the audit keeps them. Without `audited`, only plainly harmless values stay. */
export function redactArguments(input: unknown, { audited }: Tool): Fields {
  if (!isRecord(input)) return {};
  const fields = Object.entries(input).slice(0, MAX_FIELDS);
  return Object.fromEntries(
    fields.map(([name, value]) => {
      const allowed = audited ? audited.includes(name) : looksHarmless(name, value);
      return [name.slice(0, MAX_TEXT), allowed && isShort(value) ? value : REDACTED];
    }),
  );
}

function looksHarmless(name: string, value: unknown): boolean {
  return !SENSITIVE_NAME.test(name) && !(typeof value === "string" && /\s/.test(value));
}

function isShort(value: unknown): boolean {
  if (typeof value === "string") return value.length <= MAX_TEXT;
  return value === null || typeof value === "number" || typeof value === "boolean";
}
