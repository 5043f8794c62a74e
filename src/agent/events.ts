import type { ToolMessage } from "@langchain/core/messages";
import type { Fields, ToolResult } from "../runtime/result.js";
import { resultMessage } from "./messages.js";
import type { PlannedCall, Run } from "./state.js";

/** Tool activity, as the graph writes it to the `custom` stream. */
export type ToolEvent =
  | { type: "tool_call"; id: string; name: string; args: Fields }
  | { type: "progress"; id: string; name: string; message: string }
  | { type: "tool_result"; id: string; name: string; args: Fields; result: ToolResult; ms: number };

export function announce(run: Run, event: ToolEvent): void {
  run.writer?.(event);
}

/** Announces a call's result and gives the message that closes the call. */
export function conclude(run: Run, call: PlannedCall, result: ToolResult, ms = 0): ToolMessage {
  announce(run, { type: "tool_result", id: call.id, name: call.name, args: call.args, result, ms });
  return resultMessage(call, result);
}
