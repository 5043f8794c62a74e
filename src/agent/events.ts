import type { ToolMessage } from "@langchain/core/messages";
import type { Fields } from "../common/json.js";
import { resultMessage } from "../models/messages.js";
import { wordAtAGlance } from "../offline/wording.js";
import type { ErrorCode, ToolResult } from "../pipeline/result.js";
import type { AuditRecord } from "../pipeline/step.js";
import type { Tool } from "../pipeline/tool.js";
import type { PlannedCall, Run, Usage } from "./state.js";

/** Tool activity and a slow model's `progress`, as the graph writes them to the `custom` stream. */
export type ToolEvent =
  | { type: "tool_call"; id: string; name: string; args: Fields }
  | { type: "progress"; id: string; name: string; message: string }
  | {
      type: "tool_result";
      id: string;
      name: string;
      args: Fields;
      result: ToolResult;
      /** The result as Markdown, worded by code. */
      text: string;
      /** It was read in case the model needs it, and may not be what was asked for. */
      guess?: true;
      ms: number;
    };

export function announce(run: Run, event: ToolEvent): void {
  run.writer?.(event);
}

const FIRST_NOTICE_MS = 2000;
const NEXT_NOTICE_MS = 5000;

/** Tells the user that a slow model is still at work, until the function that it returns is called. */
export function announceWaiting(run: Run): () => void {
  const started = Date.now();
  let timer = setTimeout(function notice() {
    const message = `Still thinking… (over ${Math.round((Date.now() - started) / 1000)} s)`;
    announce(run, { type: "progress", id: "model", name: "model", message });
    timer = setTimeout(notice, NEXT_NOTICE_MS);
  }, FIRST_NOTICE_MS);
  return () => clearTimeout(timer);
}

/** Announces a call's result and gives the message that closes the call. */
export function conclude(
  run: Run,
  call: PlannedCall,
  tool: Tool | undefined,
  result: ToolResult,
  ms = 0,
): ToolMessage {
  const { id, name, args, guess } = call;
  const text = wordAtAGlance(tool, { args, result });
  announce(run, { type: "tool_result", id, name, args, result, text, ...(guess && { guess }), ms });
  return resultMessage(call, result);
}

/** A finished turn, without any of its text. */
export interface TurnRecord {
  userId: string;
  requestId: string;
  durationMs: number;
  usage: Usage;
  /** The offline model gave the answer. */
  offline: boolean;
  /** How many of the model's answers the check stopped. */
  stopped: number;
  /** A confidential tool was offered or called. No count that others see may include such a turn. */
  confidential: boolean;
  calls: { name: string; group: string | undefined; outcome: "ok" | ErrorCode }[];
}

export interface HostEvents {
  call: [AuditRecord];
  turn: [TurnRecord];
}
