import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { z } from "zod";
import { canonicalJson, type Fields } from "../common/json.js";
import { oneLine } from "../common/text.js";
import { callsOf, marksOf, resultOf, textOf } from "../models/messages.js";
import { EDITED, type ToolResult } from "../pipeline/result.js";
import type { Tool } from "../pipeline/tool.js";
import type { Audience, Domain, Talk } from "./domain.js";
import type { Match } from "./matcher.js";

const argsSchema = z.record(z.string(), z.unknown());
const callSchema = z.object({ name: z.string(), args: argsSchema });
export type Call = z.output<typeof callSchema>;

/** What the next message may be a reply to: a question about `text`, or a choice of tools for it. */
const awaitingSchema = z.object({
  tools: z.array(z.string()),
  text: z.string(),
  question: z.string().optional(),
  /** The calls that the question's answer will edit. */
  draft: z.array(argsSchema).optional(),
});
export type Awaiting = z.output<typeof awaitingSchema>;

/** The model keeps no state, so what remains of a plan travels on its own message. */
const planSchema = z.object({
  calls: z.array(callSchema),
  remarks: z.array(z.string()),
  awaiting: awaitingSchema.optional(),
  /** The words behind the last call, to which the next message may add. */
  draft: z.object({ tool: z.string(), text: z.string() }).optional(),
  /** The words that await a choice were not understood, so they may be about anything. */
  unclear: z.boolean().optional(),
  /** The caller dropped what was under way, so no later message edits it. */
  dropped: z.boolean().optional(),
});
export type Plan = z.output<typeof planSchema>;

export const PLAN_KEY = "offline_plan";

export interface Outcome extends Call {
  result: ToolResult;
  /** An offline reply has already put it into words. */
  told: boolean;
}

/** One message from the caller and all that came of it. */
export interface Exchange {
  text: string;
  outcomes: Outcome[];
  /** The last reply, unless the turn was cut short. */
  answer: string | undefined;
  /** As the offline model left it, if it spoke last. */
  plan: Plan | undefined;
}

export interface Thread {
  current: Exchange;
  /** Oldest first. */
  past: Exchange[];
}

const REMEMBERED_EXCHANGES = 12;

export function readThread(messages: readonly BaseMessage[]): Thread {
  const starts = messages.flatMap((message, at) => (message.type === "human" ? at : []));
  const past = starts
    .slice(-REMEMBERED_EXCHANGES)
    .map((start, at, kept) => toExchange(messages.slice(start, kept[at + 1])));
  return { current: past.pop() ?? toExchange([]), past };
}

function toExchange([question, ...rest]: readonly BaseMessage[]): Exchange {
  const calls = new Map(rest.flatMap(callsOf).map((call) => [call.id, call]));
  // A guess that no answer drew on was never seen, so it is neither worded nor followed up.
  const drawnOn = rest.flatMap((message) => marksOf(message).drawnOn ?? []);
  for (const id of rest.flatMap((message) => marksOf(message).guesses ?? []))
    if (!drawnOn.includes(id)) calls.delete(id);
  const lastTold = rest.findLastIndex(
    (message) => PLAN_KEY in message.additional_kwargs && textOf(message) !== "",
  );
  const outcomes = rest.flatMap((message, at): Outcome[] => {
    if (!ToolMessage.isInstance(message)) return [];
    const call = calls.get(message.tool_call_id);
    const result = resultOf(message);
    if (!call || result.error === EDITED.error) return [];
    return [{ name: call.name, args: call.args, result, told: at < lastTold }];
  });
  const last = rest.findLast((message) => message.type === "ai");
  const plan = last?.additional_kwargs[PLAN_KEY];
  return {
    text: question ? textOf(question).trim() : "",
    outcomes,
    answer: last && callsOf(last).length === 0 ? textOf(last) : undefined,
    // Most replies are a language model's, and a parse that fails is slow.
    plan: plan ? planSchema.safeParse(plan).data : undefined,
  };
}

export function successesIn({ past }: Thread): (Call & { result: Fields })[] {
  return past.flatMap(({ outcomes }) => outcomes).filter(({ result }) => result.ok);
}

/** The message behind an exchange's calls, and each that has corrected it since, a line each. */
export function linesOf({ plan, text }: Exchange): string {
  return plan?.draft?.text ?? oneLine(text);
}

/** The tools that an exchange called, or asked the details of. */
export function toolsOf({ outcomes, plan }: Exchange): string[] {
  const asked = plan?.awaiting?.question ? plan.awaiting.tools : [];
  return [...outcomes.map(({ name }) => name), ...asked];
}

export function distinct(calls: readonly Call[]): Call[] {
  return [...new Map(calls.map((call) => [canonicalJson(call), call])).values()];
}

export interface Setting extends Audience {
  domain: Domain;
  match(text: string): Promise<Match>;
  /** By words alone, for the many small readings of one message. */
  glance(text: string): Match;
}

/** All that one message is read against. */
export interface Scene extends Setting {
  thread: Thread;
}

/** A call that the caller wants. Each later line of `text` adds to or corrects those before it. */
export interface Errand {
  tool: Tool;
  text: string;
  /** Absent when the tool was settled by an earlier message. */
  match?: Match;
  /** The caller picked the tool from a list. */
  picked?: boolean;
  /** The earlier calls that the last line of `text` edits. */
  draft?: Fields[] | undefined;
  /** That line was meant as an edit, and could not be read as one. */
  unchanged?: boolean;
}

export type Request =
  | ({ kind: "errand" } & Errand)
  | { kind: "talk"; talk: Talk }
  /** The caller said not to. A `bare` refusal does not say what. */
  | { kind: "withdrawn"; bare?: boolean }
  /** The caller said yes, and not which route their words should take. */
  | { kind: "undecided"; text: string }
  /** The caller wants the rest of the last answer. */
  | { kind: "more"; text: string; match: Match }
  | { kind: "unclear"; text: string; match: Match };
