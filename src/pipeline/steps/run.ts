import { randomUUID } from "node:crypto";
import { Pause, StorageError } from "../../common/errors.js";
import { isRecord, toPlainJson } from "../../common/json.js";
import { describeError, type Log } from "../../common/log.js";
import { ERROR_CODES, failure, ToolError, type ToolResult } from "../result.js";
import type { Next, Step } from "../step.js";
import type { Tool } from "../tool.js";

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

/** Turns an exception into a result. An unexpected one may hold secrets, so only the log gets it. */
export function contain(log: Log, mayHaveWritten = (_tool: Tool): boolean => false): Step {
  return async (call, next) => {
    try {
      return await next(call);
    } catch (error) {
      if (error instanceof Pause) throw error;
      if (error instanceof ToolError) return error.toResult();
      if (error instanceof StorageError && !mayHaveWritten(call.tool)) {
        log.error({ tool: call.tool.name, cause: describeError(error.cause) }, error.message);
        return failure(
          "unavailable",
          error.message,
          "Nothing was changed. Offer to try again later.",
        );
      }
      const reference = randomUUID().slice(0, 8);
      if (!call.context.signal.aborted) {
        log.error(
          { reference, tool: call.tool.name, cause: describeError(error) },
          "A tool failed",
        );
      }
      return failure(
        "internal",
        `Something went wrong on our side (reference ${reference}).`,
        "Do not retry. Give the user the reference, and offer to raise a ticket.",
        { reference },
      );
    }
  };
}
