import { setTimeout as sleep } from "node:timers/promises";
import { type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { drain } from "../common/async.js";
import type { Dialect, Endpoint } from "../models/endpoints.js";
import { type ProviderCall, roomAfter, streamModel } from "../models/provider-call.js";
import { ProviderError, type ProviderFault } from "../models/provider-error.js";
import type { Reply } from "../models/reply.js";
import type { ModelRequest } from "./build-request.js";
import type { AgentSettings } from "./deps.js";
import { tokensIn, toPrompt, trimHistory } from "./history.js";

const MAX_FAILURES = 4;
const FIRST_BACKOFF_MS = 200;
/** A provider that fails is tried again for this long, however long it may think. */
const RETRYING_MS = 8000;
/** The silence allowed to a provider that has hung, until it answers again. */
const WARY_MS = 5000;
/** As long as Ollama waits for a model to load, and Node's `fetch` for a byte. */
const BACKGROUND_MS = 300_000;

/** The same request may be taken in another dialect. */
const REFUSALS: readonly ProviderFault[] = ["model", "api", "include", "refused"];
const NUDGES = {
  empty: "Your reply was empty. Answer my last message, or call a tool.",
  written_call:
    "You wrote a tool call as text, so nothing ran. Make a real tool call, or answer in plain words.",
};

/** A request to get an answer to, and how to make one attempt at it. */
interface Job<T>
  extends Omit<ModelRequest, "delegates" | "thread">, Pick<ProviderCall, "signal" | "callbacks"> {
  settings: AgentSettings;
  /** Ends what was left running in the background. */
  closed: AbortSignal;
  attempt(call: ProviderCall): Promise<T & { reply: Reply }>;
}

/** The first usable reply from any of the models. Throws the last one's `ProviderError`. */
export async function withRetries<T>(
  [endpoint, ...fallbacks]: readonly Endpoint[],
  job: Job<T>,
): Promise<T> {
  try {
    return await tryDialects(endpoint!, job);
  } catch (error) {
    const another = error instanceof ProviderError && error.fault !== "filtered";
    if (!another || fallbacks.length === 0) throw error;
    return withRetries(fallbacks, job);
  }
}

/** Tries the dialects that may mend a refusal, and remembers the one that works. */
async function tryDialects<T>(endpoint: Endpoint, job: Job<T>): Promise<T> {
  const { dialects } = endpoint;
  const refusals: ProviderError[] = [];
  for (const [at, dialect] of dialects.entries()) {
    if (at > 0 && !dialect.mends?.(refusals)) continue;
    try {
      const outcome = await askUntilUsable(endpoint, dialect, job);
      if (at > 0) endpoint.dialects = dialects.slice(at);
      return outcome;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      // A gateway may also forbid an API that we only guessed at, or fail on it.
      const closedOff = at > 0 && (error.fault === "key" || error.fault === "passing");
      if (!REFUSALS.includes(error.fault) && !closedOff) throw error;
      refusals.unshift(error);
    }
  }
  // The first says most: the later ones are of our own guesses.
  throw refusals.at(-1);
}

/** Asks once more after a flawed reply, and a few times after a failure that another try can mend. */
async function askUntilUsable<T>(endpoint: Endpoint, dialect: Dialect, job: Job<T>): Promise<T> {
  const { system, history, advice, tools, settings, signal, callbacks } = job;
  const silenceMs = settings.modelTimeoutMs;
  const retryingMs = Math.min(silenceMs, RETRYING_MS);
  const room = (): number => roomAfter({ dialect, messages: [new SystemMessage(system)], tools });
  const style = { fold: endpoint.signsCalls, forget: false };
  let deadline = Date.now() + retryingMs;
  let tokens = settings.historyTokens;
  let nudge: BaseMessage[] = [];
  for (let failures = 0; ;) {
    tokens = Math.max(0, Math.min(tokens, room()));
    const trimmed = trimHistory(history, tokens);
    const { messages, holds } = toPrompt(system, trimmed, tools, style);
    messages.push(...(advice ? [advice] : []), ...nudge);
    try {
      const call = { dialect, messages, tools, silenceMs, signal, callbacks };
      const outcome = await attemptWarily(endpoint, call, job);
      endpoint.signsCalls ||= style.fold;
      if (!outcome.reply.flaw || nudge.length > 0) return outcome;
      nudge = [new HumanMessage(NUDGES[outcome.reply.flaw])];
      deadline = Date.now() + retryingMs;
    } catch (error) {
      if (!(error instanceof ProviderError) || ++failures >= MAX_FAILURES) throw error;
      const { fault, retryAfterMs } = error;
      const waitMs = retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** failures * (0.25 + Math.random() / 4);
      if (fault === "passing" && Date.now() + waitMs < deadline)
        // Node's own abort error would hide the reason, such as a lost database.
        await sleep(waitMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
      else if (fault === "too_long") tokens = tokensIn(trimmed) / 2;
      else if (fault === "small_context" && room() > 0 && room() < tokens) continue;
      // Providers word these two refusals each in their own way, and Gemini's words never reach us.
      else if (fault === "refused" && holds.reasoning) style.forget = true;
      else if (fault === "refused" && holds.unsignedCalls) style.fold = true;
      else throw error;
    }
  }
}

/** After one turn has waited in vain, later ones wait briefly, and a request in the background waits for them. */
async function attemptWarily<T>(
  endpoint: Endpoint,
  call: ProviderCall,
  { attempt, closed }: Job<T>,
): Promise<T & { reply: Reply }> {
  if (call.silenceMs <= WARY_MS) return attempt(call);
  const started = Date.now();
  const wary = endpoint.hung;
  try {
    const outcome = await attempt(wary ? { ...call, silenceMs: WARY_MS } : call);
    endpoint.hung = false;
    return outcome;
  } catch (error) {
    const fault = error instanceof ProviderError && error.fault;
    if (fault === "silent" || (fault === "passing" && Date.now() - started >= WARY_MS)) {
      // A brief wait proves nothing of a slow model, which may have answered another request meanwhile.
      endpoint.hung ||= !wary;
      if (endpoint.hung && !endpoint.checking) void checkOn(endpoint, { ...call, signal: closed });
    }
    throw error;
  }
}

/** It also lets a slow model finish loading, which Ollama gives up when nobody waits for it. */
async function checkOn(endpoint: Endpoint, call: ProviderCall): Promise<void> {
  endpoint.checking = true;
  const messages = [new HumanMessage("Reply with the word OK.")];
  await drain(streamModel({ ...call, messages, tools: [], silenceMs: BACKGROUND_MS })).then(
    () => (endpoint.hung = false),
    () => {},
  );
  endpoint.checking = false;
}
