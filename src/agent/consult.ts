import { setTimeout as sleep } from "node:timers/promises";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { ProviderError } from "../models/provider-error.js";
import type { Reply } from "../models/reply.js";
import type { ModelRequest, Offered } from "../models/request.js";
import { foldUnsignedCalls, hasUnsignedCalls } from "./repair-history.js";
import type { AgentSettings } from "./settings.js";
import { tokensIn, trimHistory } from "./trim-history.js";

const MAX_FAILURES = 4;
const FIRST_BACKOFF_MS = 200;

const NUDGES = {
  empty: "Your reply was empty. Answer my last message, or call a tool.",
  written_call:
    "You wrote a tool call as text, so nothing ran. Make a real tool call, or answer in plain words.",
};

export interface Consultation {
  model: BaseChatModel;
  system: string;
  history: readonly BaseMessage[];
  tools: readonly Offered[];
  signal: AbortSignal | undefined;
}

/** Models that have refused unsigned calls once, and so are never sent any again. */
const signsItsCalls = new WeakSet<BaseChatModel>();

/**
 * Asks until there is a usable reply: once more after a flawed one, and a few times, within the
 * model's timeout, after a failure that another try can mend. Throws `ProviderError`.
 */
export async function consult<Attempt extends { reply: Reply }>(
  { model, system, history, tools, signal }: Consultation,
  { historyTokens, modelTimeoutMs }: AgentSettings,
  attempt: (request: ModelRequest) => Promise<Attempt>,
): Promise<Attempt> {
  let deadline = Date.now() + modelTimeoutMs;
  let folded = signsItsCalls.has(model);
  let tokens = historyTokens;
  let nudge: BaseMessage[] = [];
  for (let failures = 0; ;) {
    const trimmed = trimHistory(history, tokens);
    const messages = [
      new SystemMessage(system),
      ...(folded ? foldUnsignedCalls(trimmed) : trimmed),
      ...nudge,
    ];
    try {
      const firstChunkMs = deadline - Date.now();
      const outcome = await attempt({
        model,
        messages,
        tools,
        signal,
        firstChunkMs,
        nextChunkMs: modelTimeoutMs,
      });
      if (folded) signsItsCalls.add(model);
      if (!outcome.reply.flaw || nudge.length > 0) return outcome;
      nudge = [new HumanMessage(NUDGES[outcome.reply.flaw])];
      deadline = Date.now() + modelTimeoutMs;
    } catch (error) {
      if (!(error instanceof ProviderError) || ++failures >= MAX_FAILURES) throw error;
      const waitMs =
        error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** failures * (0.25 + Math.random() / 4);
      if (Date.now() + waitMs >= deadline) throw error;
      if (error.fault === "passing") await sleep(waitMs, undefined, { signal });
      else if (error.fault === "too_long") tokens = tokensIn(trimmed) / 2;
      // Providers word this refusal each in their own way, and Gemini's words never reach us.
      else if (error.fault === "refused" && !folded && trimmed.some(hasUnsignedCalls))
        folded = true;
      else throw error;
    }
  }
}
