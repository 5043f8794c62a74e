import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Pause, StorageError } from "../../common/errors.js";
import { isRecord, toPlainJson } from "../../common/json.js";
import { describeError } from "../../common/log.js";
import { ERROR_CODES, failure, ToolError, type ToolFailure, type ToolResult } from "../result.js";
import type { Next, Step, StepDeps } from "../step.js";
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
export function contain(
  { log, escalation }: StepDeps,
  mayHaveWritten = (_tool: Tool): boolean => false,
): Step {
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
        `Do not retry. Give the user the reference${escalation ? `, and offer to ${escalation}` : ""}.`,
        { reference },
      );
    }
  };
}

export function timeoutOf(tool: Tool): number {
  // A timer fires at once when given more than this.
  return Math.min(tool.timeoutMs ?? 10_000, 2 ** 31 - 1);
}

/** Aborts a run at its timeout or when the caller stops, and answers even if the tool never does. */
export function timeout({ escalation }: StepDeps): Step {
  return async (call, next) => {
    const caller = call.context.signal;
    if (caller.aborted) return stopped();
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = setTimeout(abort, timeoutOf(call.tool));
    // Every call in a reply listens to the one signal.
    setMaxListeners(0, caller);
    caller.addEventListener("abort", abort);
    const aborted = new Promise<undefined>((resolve) => {
      controller.signal.addEventListener("abort", () => resolve(undefined));
    });
    try {
      const running = next({ ...call, context: { ...call.context, signal: controller.signal } });
      const result: ToolResult | undefined = await Promise.race([running, aborted]);
      if (result) return result;
      running.then(call.onLateResult).catch(() => {});
      if (caller.aborted) return { ...stopped(), code: "timeout" };
      return failure(
        "timeout",
        `No answer came within ${timeoutOf(call.tool) / 1000} s.`,
        `Tell the user that it is slow right now, and offer to try later${escalation ? ` or ${escalation}` : ""}.`,
      );
    } finally {
      clearTimeout(timer);
      caller.removeEventListener("abort", abort);
    }
  };
}

function stopped(): ToolFailure {
  return failure("declined", "The user stopped this.", "Do it again only if the user asks.");
}
