import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Pause } from "../../common/errors.js";
import { canonicalJson } from "../../common/json.js";
import { failure, type ToolFailure, type ToolResult } from "../result.js";
import type { Call, Ledger, LedgerEntry, Next, Step } from "../step.js";
import { timeoutOf } from "./run.js";

const POLL_MS = 25;
const UNREADABLE: LedgerEntry = { result: undefined, deadline: 0 };

/**
 * A card can outlive its write, when a crash came between the two. Whatever has changed since, the
 * caller's roles, the tool or the record, that write is what became of it.
 */
export function doneAlready(ledger: Ledger): Step {
  return async (call, next) => {
    const { confirmation, context } = call;
    if (!confirmation) return next(call);
    const entry = await ledger.findConfirmed(context.user.id, confirmation).catch(() => UNREADABLE);
    if (entry === UNREADABLE) return unknown();
    return entry?.result ? { ...entry.result, duplicate: true } : next(call);
  };
}

/** Makes a write happen once. */
export function writeOnce(ledger: Ledger): Step {
  return (call, next) => {
    if (call.tool.effect === "read") return next(call);
    const write = call.tool.transactional ? writeWithKey : writeOutside;
    return write(ledger, call, next);
  };
}

/** The write that `call` repeats, unless it has been undone. */
export async function findEarlier(ledger: Ledger, call: Call): Promise<LedgerEntry | undefined> {
  const entry = await ledger.find(writeKey(call));
  const undone =
    entry?.result && (await call.tool.stillStands?.(entry.result, call.context)) === false;
  return undone ? undefined : entry;
}

/** The same, after waiting for a transaction that is about to commit it. */
export function findSettled(ledger: Ledger, call: Call): Promise<LedgerEntry | undefined> {
  return ledger.settled(writeKey(call), call.context.user.id, () => findEarlier(ledger, call));
}

/** Waits, until `deadline` at most, for a write that is running elsewhere. */
export async function awaitOutcome(
  ledger: Ledger,
  call: Call,
  deadline: number,
): Promise<ToolResult> {
  for (;;) {
    const entry = await ledger.find(writeKey(call)).catch(() => UNREADABLE);
    if (entry?.result) return entry.result;
    if (!entry) return failure("unavailable", "This did not go through.", "Offer to try it again.");
    if (Date.now() >= Math.min(deadline, entry.deadline) || call.context.signal.aborted)
      return unknown();
    await sleep(POLL_MS);
  }
}

class RolledBack extends Error {
  constructor(readonly result: ToolFailure) {
    super(result.error);
  }
}

/** The key, the write and its audit record commit together. */
async function writeWithKey(ledger: Ledger, call: Call, next: Next): Promise<ToolResult> {
  const key = writeKey(call);
  const userId = call.context.user.id;
  let committing: ToolResult | undefined;
  try {
    return await ledger.exclusively(key, userId, async () => {
      const earlier = await findEarlier(ledger, call);
      if (earlier) return (committing = await repeatOf(ledger, call, earlier));
      const result = await next(call);
      if (!result.ok) throw new RolledBack(result);
      await ledger.save(key, userId, { result, deadline: 0 }, call.confirmation);
      await call.record?.("ok");
      return (committing = { ...result, duplicate: false });
    });
  } catch (error) {
    if (error instanceof RolledBack) return error.result;
    if (!committing) throw error;
    // The link may have broken before the commit arrived, or after.
    const stored = await findSettled(ledger, call).catch(() => UNREADABLE);
    if (!stored) throw error;
    return stored === UNREADABLE ? unknown() : committing;
  }
}

/** The key is claimed first, and kept unless the write is known not to have happened. */
async function writeOutside(ledger: Ledger, call: Call, next: Next): Promise<ToolResult> {
  const key = writeKey(call);
  const userId = call.context.user.id;
  const save = (entry: LedgerEntry): Promise<void> =>
    ledger.save(key, userId, entry, call.confirmation);
  const earlier = await ledger.exclusively(key, userId, async () => {
    const entry = await findEarlier(ledger, call);
    if (entry) return entry;
    await save({ result: undefined, deadline: Date.now() + timeoutOf(call.tool) });
    await call.record?.("started");
    return undefined;
  });
  if (earlier) return repeatOf(ledger, call, earlier);

  const settle = (result: ToolResult): Promise<void> =>
    result.ok || ["outcome_unknown", "internal"].includes(result.code)
      ? save({ result: result.ok ? result : undefined, deadline: 0 })
      : ledger.release(key);
  const onLateResult = async (late: ToolResult): Promise<void> => {
    if (!late.ok) return;
    await settle(late);
    await call.record?.("ok");
  };
  try {
    const result = await next({ ...call, onLateResult });
    // It may still be running, so its claim stays as it is.
    if (!result.ok && result.code === "timeout") return unknown();
    // If this is not saved the claim stays, and a repeat is told that the outcome is unknown.
    await settle(result).catch(() => {});
    return result.ok ? { ...result, duplicate: false } : result;
  } catch (error) {
    if (error instanceof Pause) await ledger.release(key);
    throw error;
  }
}

export async function repeatOf(
  ledger: Ledger,
  call: Call,
  earlier: LedgerEntry,
): Promise<ToolResult> {
  const first = earlier.result ?? (await awaitOutcome(ledger, call, earlier.deadline));
  if (!first.ok) return first;
  await call.tool.onDuplicate?.(call.args, first, call.context);
  return { ...first, duplicate: true };
}

export function unknown(): ToolFailure {
  return failure(
    "outcome_unknown",
    "This was sent, but there is no word on whether it went through.",
    "Do not send it again. Check with a read tool, or ask the user to check, before any new attempt.",
  );
}

/** Two writes with one key are the same write. */
function writeKey({ tool, args, context }: Call): string {
  const identity = context.requestId
    ? canonicalJson(tool.sameWhen ? tool.sameWhen(args) : args)
    : canonicalJson(args, (text) => text.trim().toLowerCase());
  const parts = [context.user.id, context.requestId ?? null, tool.name, identity];
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url");
}
