// A server's questions (elicitation), on both revisions of the protocol.
import {
  type CacheableRequestOptions,
  type Client,
  CLIENT_CAPABILITIES_META_KEY,
  type ElicitRequestParams,
  type ElicitResult,
  isInputRequiredResult,
} from "@modelcontextprotocol/client";
import type { Fields } from "../common/json.js";
import { ToolError } from "../pipeline/result.js";
import type { ToolContext } from "../pipeline/tool.js";
import { FAILURE_HINT } from "./results.js";

const MAX_ROUNDS = 10;
/** How long a server may go on with a call that was cancelled. */
const LINGER_MS = 60_000;

/** Puts a server's question to the caller. Throws `Pause` until they have answered. */
function askCaller(question: ElicitRequestParams, context: ToolContext): ElicitResult {
  if (question.mode === "url") return { action: "decline" };
  return context.ask({
    message: question.message,
    schema: question.requestedSchema,
  }) as ElicitResult;
}

/** On revision 2026-07-28, each request's `_meta` says that we take questions. */
export function questionsCapability(client: Client): Fields | undefined {
  if (client.getProtocolEra() !== "modern") return undefined;
  return { [CLIENT_CAPABILITIES_META_KEY]: { elicitation: { form: {} } } };
}

/** Makes a request for one caller, as often as it takes. `extra` joins its parameters. */
export type Requester = <Result>(
  send: (extra: Fields, options: CacheableRequestOptions) => Promise<Result>,
) => Promise<Result>;

/** On revision 2026-07-28 questions come as a result, and the request is sent again with the answers. */
export function answering(
  context: ToolContext,
  _meta: Fields,
  options: CacheableRequestOptions,
): Requester {
  return async (send) => {
    let answers = {};
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const result = await send({ _meta, ...answers }, { ...options, allowInputRequired: true });
      if (!isInputRequiredResult(result)) return result;
      const responses = Object.entries(result.inputRequests ?? {}).map(
        ([key, { method, params }]) => {
          if (method === "elicitation/create") return [key, askCaller(params, context)];
          throw new ToolError(
            "rejected",
            `The service needs ${method}, which is not offered.`,
            FAILURE_HINT,
          );
        },
      );
      answers = {
        inputResponses: Object.fromEntries(responses),
        requestState: result.requestState,
      };
    }
    throw new ToolError("rejected", "The service keeps asking for more input.", FAILURE_HINT);
  };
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
