import type { Confirmation } from "../pipeline/step.js";
import type { Caller } from "../pipeline/tool.js";
import type { PlannedCall, Run } from "./state.js";

interface Known {
  user: Caller;
  signal: AbortSignal;
}

// By the identity of the run's context, which no client can forge.
const known = new WeakMap<object, Known>();

/** The context for a run that hrdesk begins itself. */
export function knownContext(
  run: Known,
  requestId: string | undefined,
): { as: string; requestId: string | undefined } {
  const context = { as: run.user.id, requestId };
  known.set(context, run);
  return context;
}

export function knownCaller({ context }: Run): Caller | undefined {
  return context && known.get(context)?.user;
}

/**
 * Our own runs are stopped from inside their nodes. Given the signal, LangGraph would report the stop
 * before it had saved the thread, and that late checkpoint could bury the next message.
 */
export function signalOf({ context, signal }: Run): AbortSignal | undefined {
  return (context && known.get(context)?.signal) ?? signal;
}

export function confirmationOf(
  { executionInfo }: Run,
  call: PlannedCall,
): Confirmation | undefined {
  const threadId = executionInfo?.threadId;
  return threadId && call.kind === "write" ? { threadId, callId: call.id } : undefined;
}
