import { setMaxListeners } from "node:events";
import { failure, type ToolFailure, type ToolResult } from "../result.js";
import type { Step } from "../step.js";
import type { Tool } from "../tool.js";

export function timeoutOf(tool: Tool): number {
  // A timer fires at once when given more than this.
  return Math.min(tool.timeoutMs ?? 10_000, 2 ** 31 - 1);
}

/** Aborts a run at its timeout or when the caller stops, and answers even if the tool never does. */
export const timeout: Step = async (call, next) => {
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
      "Tell the user that it is slow right now, and offer to try later or raise a ticket.",
    );
  } finally {
    clearTimeout(timer);
    caller.removeEventListener("abort", abort);
  }
};

function stopped(): ToolFailure {
  return failure("declined", "The user stopped this.", "Do it again only if the user asks.");
}
