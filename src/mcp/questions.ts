import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";
import type { ToolContext } from "../pipeline/tool.js";

/** How long a server may go on with a call that was cancelled. */
const LINGER_MS = 60_000;

/** Puts a server's question to the caller. Throws `Pause` until they have answered. */
export function askCaller(question: ElicitRequestParams, context: ToolContext): ElicitResult {
  if (question.mode === "url") return { action: "decline" };
  return context.ask({
    message: question.message,
    schema: question.requestedSchema,
  }) as ElicitResult;
}

export interface RunningCall {
  readonly context: ToolContext;
  /** Never rejects. True if the server ended the call, false if we did. */
  readonly answered: Promise<boolean>;
  /** Cancels the call, which then throws `reason`. */
  abort(reason: unknown): void;
}

/**
 * On revision 2025-11-25 a question does not say which call it belongs to, and people share a
 * connection. A call cannot end while its question is open, so the asker is the last one left.
 */
export function questionRouter(
  running: ReadonlySet<RunningCall>,
  /** When each person last had a call that we gave up on. */
  abandoned: ReadonlyMap<string, number>,
): (question: ElicitRequestParams) => Promise<ElicitResult> {
  let searching = false;

  async function findAsker(): Promise<RunningCall | undefined> {
    const candidates = new Set(running);
    while (candidates.size > 1) {
      const endings = [...candidates].map(async (call) => ({
        call,
        answered: await call.answered,
      }));
      const { call, answered } = await Promise.race(endings);
      if (!answered) return undefined;
      candidates.delete(call);
    }
    return [...candidates][0];
  }

  const mayBeAnothers = ({ context }: RunningCall): boolean =>
    [...abandoned].some(([id, at]) => id !== context.user.id && Date.now() - at < LINGER_MS);

  return async (question) => {
    // Two open questions would each wait for the other's call.
    if (searching) return { action: "cancel" };
    searching = true;
    const asker = await findAsker();
    searching = false;
    if (!asker || mayBeAnothers(asker)) return { action: "cancel" };
    try {
      return askCaller(question, asker.context);
    } catch (pause) {
      asker.abort(pause);
      // An error stops the server's handler, which might carry on after a polite refusal.
      throw pause;
    }
  };
}
