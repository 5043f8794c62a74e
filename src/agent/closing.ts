import { resultOf, resultsById } from "../models/messages.js";
import type { Reply } from "../models/reply.js";
import type { Audience } from "../offline/domain.js";
import { rendered } from "../pipeline/tool.js";
import type { Step } from "./build-request.js";

export const NO_ANSWER =
  "Sorry, I could not put an answer together. Please ask again, or ask me to raise a ticket.";
export const GOING_IN_CIRCLES =
  "I kept repeating the same steps without getting anywhere, so I stopped. You can rephrase the question, or I can raise a ticket for you.";

const CUT_OFF = "_This answer was cut off and is incomplete. Please ask again._";
const OFFLINE_LABELS = {
  chosen: "_Answered offline, without a language model._",
  fallback: "_The language model is unavailable, so this was answered offline._",
};

/** The last read's result in its tool's own words. A small model often has its answer, and still asks again. */
export function foundSoFar({ plan, messages, audience }: Step): string[] {
  const call = plan.at(-1);
  const stored = call?.kind === "read" ? resultsById(messages).get(call.id) : undefined;
  const result = stored && resultOf(stored);
  if (!call || !result?.ok || result.truncated || result.stale) return [];
  const words = rendered(
    audience.tools.find(({ name }) => name === call.name),
    result,
    call.args,
  );
  return words ? [words] : [];
}

/** Whether the user reads this reply: it is the answer, or comes with a confirmation. */
export function reachesUser({ calls }: Reply, { tools }: Audience): boolean {
  const writes = (name: string): boolean =>
    tools.some((tool) => tool.name === name && tool.effect === "write");
  return calls.length === 0 || calls.some(({ name }) => writes(name));
}

/**
 * What code adds to a reply that the user reads, because it must not depend on a model. `results` may
 * quote confidential ones, and `offers` never does.
 */
export function closingWords(
  reply: Reply,
  secrets: readonly string[],
  { turn, plan, audience: { user, tools } }: Step,
): { results: string; offers: string } {
  const called = new Set([...plan, ...reply.calls].map(({ name }) => name));
  const offered = tools.filter(({ name }) => turn.offers.includes(name) && !called.has(name));
  const said = [reply.text, ...turn.notices].join("\n");
  const results = paragraphs(reply.text, [
    reply.cutOff && CUT_OFF,
    ...turn.notices,
    ...secrets.filter((words) => !said.includes(words)),
  ]);
  const offers = paragraphs(reply.text + results, [
    ...offered.map((tool) => tool.offer?.text(user)),
    reply.calls.length === 0 && turn.offline && OFFLINE_LABELS[turn.offline],
  ]);
  return { results: (reply.cutOff && reply.text ? "…" : "") + results, offers };
}

function paragraphs(before: string, texts: readonly (string | false | null | undefined)[]): string {
  const joined = texts.filter(Boolean).join("\n\n");
  return before && joined ? `\n\n${joined}` : joined;
}
