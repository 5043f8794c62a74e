import type { Fields } from "../common/json.js";
import type { Log } from "../common/log.js";
import type { ErrorCode, ToolResult, ToolSuccess } from "./result.js";
import type { Tool, ToolContext } from "./tool.js";

export interface Call {
  readonly tool: Tool;
  /** As sent, and after validation as repaired: what a later call may send again. */
  readonly input: unknown;
  /** What the tool receives. Empty until validated. */
  readonly args: Fields;
  readonly context: ToolContext;
  readonly confirmation?: Confirmation | undefined;
  /** Saves the call's audit record early, so that a write is never done without one. */
  readonly record?: (outcome: AuditRecord["outcome"]) => Promise<void>;
  /** Receives the result of a run that ended after it was given up on. */
  readonly onLateResult?: (result: ToolResult) => Promise<void>;
}

export interface StepDeps {
  log: Log;
  /** The words that complete "offer to …", if some tool reaches a person when all else fails. */
  escalation?: string | undefined;
}

export type Next = (call: Call) => Promise<ToolResult>;
export type Step = (call: Call, next: Next) => Promise<ToolResult>;

export interface AuditRecord {
  id: string;
  /** An ISO instant. */
  at: string;
  userId: string;
  tool: string;
  args: Fields;
  /** `started` is an outside write whose end was never recorded. */
  outcome: "ok" | "duplicate" | "started" | ErrorCode;
  durationMs: number;
  requestId: string | null;
  confidential: boolean;
}

export interface AuditLog {
  /** Saving the same id again replaces the record. */
  save(record: AuditRecord): Promise<void>;
}

/** A write that was begun. It has no result while it runs, or if its outcome is unknown. */
export interface LedgerEntry {
  result: ToolSuccess | undefined;
  /** When a write that is still running gives up, in epoch milliseconds. */
  deadline: number;
}

/** The call of a conversation that a write was put to its owner as. */
export interface Confirmation {
  threadId: string;
  callId: string;
}

export interface Ledger {
  /** Commits all that `work` stores, or none of it. Work under one key never overlaps. */
  exclusively<T>(key: string, userId: string, work: () => Promise<T>): Promise<T>;
  /** Runs `look` once no work under the key is about to commit. */
  settled<T>(key: string, userId: string, look: () => Promise<T>): Promise<T>;
  find(key: string): Promise<LedgerEntry | undefined>;
  findConfirmed(userId: string, confirmation: Confirmation): Promise<LedgerEntry | undefined>;
  /** An entry lasts a day or, with `confirmation`, as long as that conversation. */
  save(key: string, userId: string, entry: LedgerEntry, confirmation?: Confirmation): Promise<void>;
  release(key: string): Promise<void>;
}

export interface RateLimiter {
  /** Counts one use. Returns the milliseconds to wait, or 0 when the use is allowed. */
  take(key: string, limit: { calls: number; perSeconds: number }): Promise<number>;
}
