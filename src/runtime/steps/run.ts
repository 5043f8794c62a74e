import { toPlainJson } from "../json.js";
import { ERROR_CODES, failure, isRecord, type ToolResult } from "../result.js";
import type { Next } from "../step.js";

export const run: Next = async ({ tool, args, context }) => toResult(await tool.run(args, context));

function toResult(output: unknown): ToolResult {
  const value = toPlainJson(output) ?? null;
  if (!isRecord(value)) return { ok: true, result: value };
  const { ok, ...fields } = value;
  if (ok !== false) return { ok: true, ...fields };
  const { code, error, hint, ...details } = fields;
  return failure(
    ERROR_CODES.find((known) => known === code) ?? "rejected",
    typeof error === "string" ? error : JSON.stringify(error ?? "The tool refused."),
    typeof hint === "string" ? hint : "Tell the user what went wrong.",
    details,
  );
}
