import type { AuditRecord } from "./ports.js";
import type { ErrorCode } from "./result.js";

export interface Usage {
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
}

/** A finished turn, without any of its text. */
export interface TurnRecord {
  userId: string;
  requestId: string;
  durationMs: number;
  usage: Usage;
  /** The offline model gave the answer. */
  offline: boolean;
  /** A confidential tool was offered or called. No count shown to HR may include such a turn. */
  confidential: boolean;
  calls: { name: string; group: string | undefined; outcome: "ok" | ErrorCode }[];
}

export interface HelpdeskEvents {
  call: [AuditRecord];
  turn: [TurnRecord];
}
