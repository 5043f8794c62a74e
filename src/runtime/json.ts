import { isRecord } from "./result.js";

const MAX_DEPTH = 64;

/** Plain JSON data for any value: what JSON.stringify would refuse or drop is spelled out. */
export function toPlainJson(value: unknown, ancestors: readonly object[] = []): unknown {
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (ancestors.includes(value)) return "[circular]";
  if (ancestors.length >= MAX_DEPTH) return "[nested too deeply]";
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  const inner = [...ancestors, value];
  if ("toJSON" in value && typeof value.toJSON === "function")
    return toPlainJson(value.toJSON(), inner);
  if (Array.isArray(value) || value instanceof Set) {
    return Array.from(value, (item) => toPlainJson(item, inner) ?? null);
  }
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(
    entries
      .map(([key, item]) => [String(key), toPlainJson(item, inner)])
      .filter(([, item]) => item !== undefined),
  );
}

/** JSON that is the same whatever the order of keys. `text` can normalise strings. */
export function canonicalJson(value: unknown, text = (string: string): string => string): string {
  return JSON.stringify(toPlainJson(value) ?? null, (_key, item: unknown) => {
    if (typeof item === "string") return text(item);
    if (!isRecord(item)) return item;
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

/** The parsed value, or undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
