import { type Marks, resultOf, resultsById } from "../models/messages.js";
import type { Reply } from "../models/reply.js";
import { rendered } from "../pipeline/tool.js";
import type { TurnContext } from "./build-request.js";
import type { Objection } from "./check/answer-check.js";
import { denies } from "./check/claims.js";
import { unshownSecrets } from "./confidential.js";
import type { Deps } from "./deps.js";
import { isLooping } from "./plan.js";
import { findingsOf, receiptsOf, wantsChange } from "./receipts.js";

export const NO_ANSWER = "Sorry, I could not put an answer together.";
export const GOING_IN_CIRCLES =
  "I kept repeating the same steps without getting anywhere, so I stopped.";

export const NOT_CHANGED = "Nothing has been changed.";

const ASKS_FOR_DETAIL = /\b(which|what|when|how many)\b[^.!]*\?/i;
const CUT_OFF = "_This answer was cut off and is incomplete. Please ask again._";
const OFFLINE_LABELS = {
  chosen: "_Answered offline, without a language model._",
  fallback: "_The language model is unavailable, so this was answered offline._",
  untrue: "_The language model's answer could not be checked, so this was answered offline._",
  records:
    "_The language model's answer did not match the records, so this is from the records alone._",
};

/** Why there is no answer, and what the user can do. `escalation` completes "I can …". */
export function apology(reason: string, escalation: string | undefined): string {
  const [advice, offer] =
    reason === NO_ANSWER
      ? ["Please ask again", `ask me to ${escalation}`]
      : ["You can rephrase the question", `I can ${escalation} for you`];
  return escalation ? `${reason} ${advice}, or ${offer}.` : `${reason} ${advice}.`;
}

/** The answer in place of a model's untrue one, before its receipts. Undefined when no result can serve. */
export function fromTheRecords(context: TurnContext, { to }: Objection): string | undefined {
  const { messages, plan, catalogue, delegation } = context;
  const [findings, receipts] = [findingsOf(context), receiptsOf(context)];
  if (delegation) return paragraphs(...new Set([...findings, ...receipts])) || NO_ANSWER;
  if (receipts.length > 0) return to === "claim" ? "Here is what really happened." : "";
  if (to === "claim") return undefined;
  const hasSecrets = unshownSecrets(messages, plan, catalogue).length > 0;
  return paragraphs(...new Set(findings)) || (hasSecrets ? "" : undefined);
}

/** A reply with what code adds to it, because that must not depend on a model. */
export function closeReply(
  written: Reply,
  context: TurnContext,
  deps: Deps,
  fromRecords = false,
): Reply & Pick<Marks, "open"> {
  const { user, tools, catalogue, messages, plan, turn, delegation } = context;
  const { escalation, checkAnswers } = deps;
  const reply = isLooping(plan, written.calls) ? endLoop(written, context, escalation) : written;
  const { text, calls, cutOff } = reply;
  // The offline model words every result itself.
  const secrets = delegation || turn.offline ? [] : unshownSecrets(messages, plan, catalogue);
  const flawed = reply.flaw && !(reply.flaw === "empty" && secrets.length > 0);
  const head = written.text.length;
  if (flawed || delegation || !reachesUser(reply, context))
    return { ...reply, open: { head, tail: 0 } };

  // Told only to ask again, the user would repeat a write that is done.
  const unanswered = cutOff || text.includes(NO_ANSWER) || text.includes(GOING_IN_CIRCLES);
  const { notices } = turn;
  const isReceipted = calls.length === 0 && (unanswered || (checkAnswers && !turn.offline));
  const receipts = isReceipted ? receiptsOf(context) : [];
  const isUntold = isReceipted && checkAnswers && receipts.length + notices.length === 0;
  // A change can be claimed in more words than any check knows.
  if (isUntold && mayMislead(text) && wantsChange(deps, context)) receipts.push(NOT_CHANGED);
  const said = [text, ...notices].join("\n");
  const withResults = paragraphs(
    cutOff && text ? `${text}…` : text,
    cutOff && CUT_OFF,
    ...notices,
    ...new Set([...secrets, ...receipts].filter((words) => !said.includes(words))),
  );
  const called = new Set([...plan, ...calls].map(({ name }) => name));
  const offered = tools.filter(({ name }) => turn.offers.includes(name) && !called.has(name));
  const label = fromRecords ? "records" : turn.offline;
  const whole = paragraphs(
    withResults,
    ...offered.map((tool) => tool.offer?.(user)),
    calls.length === 0 && label && OFFLINE_LABELS[label],
  );
  turn.notices = [];
  turn.offers = [];
  const open = { head, tail: whole.length - withResults.length };
  return { ...reply, text: whole, flaw: undefined, open };
}

/** It states something, denies nothing, and asks for no detail. */
function mayMislead(text: string): boolean {
  return /[.!](\s|$)|[^?\s]$/.test(text) && !denies(text) && !ASKS_FOR_DETAIL.test(text);
}

/** Drops the calls, and gives the last read's result. A small model often has its answer, and still asks again. */
function endLoop(
  { text, usage }: Reply,
  { plan, messages, tools }: TurnContext,
  escalation: string | undefined,
): Reply {
  const call = plan.at(-1);
  const stored = call?.kind === "read" ? resultsById(messages).get(call.id) : undefined;
  const result = stored && resultOf(stored);
  const tool = tools.find(({ name }) => name === call?.name);
  const found =
    call && result?.ok && !result.truncated && !result.stale && rendered(tool, result, call.args);
  return { text: paragraphs(text, found, apology(GOING_IN_CIRCLES, escalation)), calls: [], usage };
}

/** Whether the user reads this reply: it is the answer, or comes with a confirmation. */
function reachesUser({ calls }: Reply, { tools }: TurnContext): boolean {
  const writes = (name: string): boolean =>
    tools.some((tool) => tool.name === name && tool.effect === "write");
  return calls.length === 0 || calls.some(({ name }) => writes(name));
}

function paragraphs(...texts: (string | false | null | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
