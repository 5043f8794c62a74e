export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const MAX_DEPTH = 64;

const MAX_REPEATS = 5000;

/** Plain JSON data for any value: what JSON.stringify would refuse or drop is spelled out. */
export function toPlainJson(whole: unknown): unknown {
  const seen = new Set<object>();
  let repeats = 0;

  function plain(value: unknown, ancestors: readonly object[]): unknown {
    if (typeof value === "bigint") return value.toString();
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "function" || typeof value === "symbol") return undefined;
    if (typeof value !== "object" || value === null) return value;
    if (ancestors.includes(value)) return "[circular]";
    if (ancestors.length >= MAX_DEPTH) return "[nested too deeply]";
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
    // A few objects that all refer to each other have more paths than could ever be walked.
    if (seen.has(value) && ++repeats > MAX_REPEATS) return "[repeated]";
    seen.add(value);
    const inner = [...ancestors, value];
    if ("toJSON" in value && typeof value.toJSON === "function")
      return plain(value.toJSON(), inner);
    if (Array.isArray(value) || value instanceof Set)
      return Array.from(value, (item) => plain(item, inner) ?? null);
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    const fields = entries.map(([key, item]) => [String(key), plain(item, inner)]);
    return Object.fromEntries(fields.filter(([, item]) => item !== undefined));
  }
  return plain(whole, []);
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

export function mapValues(fields: Fields, map: (value: unknown, field: string) => unknown): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [field, map(value, field)]),
  );
}

/** Every string in a value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}
