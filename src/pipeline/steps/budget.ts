import { isRecord } from "../../common/json.js";
import type { ToolResult } from "../result.js";
import type { Step } from "../step.js";

/** About 6,000 tokens. */
const RESULT_CHARACTERS = 24_000;

export const resultBudget: Step = async (call, next) =>
  fitResult(await next(call), RESULT_CHARACTERS);

/** Shortens long text, lists and objects until the JSON fits, and says what was cut. */
export function fitResult(result: ToolResult, characters: number): ToolResult {
  if (JSON.stringify(result).length <= characters) return result;
  const { ok, code, ...fields } = result;
  for (let size = characters; ; size = Math.floor(size * 0.7)) {
    const cuts: string[] = [];
    const fitted = {
      ok,
      ...(code !== undefined && { code }),
      ...(size > 0 && (shorten(fields, "", size, cuts) as object)),
      truncated: {
        cut: size > 0 ? cuts.slice(0, 3) : ["everything"],
        hint: "This is not the whole result. Call again with narrower arguments to get the rest.",
      },
    };
    if (size === 0 || JSON.stringify(fitted).length <= characters) return fitted as ToolResult;
  }
}

function shorten(value: unknown, path: string, size: number, cuts: string[]): unknown {
  const keep = (length: number, most: number, unit: string): number => {
    if (length > most)
      cuts.push(`${path.slice(0, 60) || "result"}: first ${most} of ${length} ${unit}`);
    return most;
  };
  if (typeof value === "string") return value.slice(0, keep(value.length, size, "characters"));
  const entries = Math.ceil(size / 40);
  if (Array.isArray(value)) {
    const items = value.slice(0, keep(value.length, entries, "items"));
    return items.map((item, index) => shorten(item, `${path}[${index}]`, size, cuts));
  }
  if (!isRecord(value)) return value;
  const all = Object.keys(value);
  const keys = all.slice(0, keep(all.length, Math.max(entries, 20), "fields"));
  return Object.fromEntries(
    keys.map((key) => [key, shorten(value[key], path ? `${path}.${key}` : key, size, cuts)]),
  );
}
