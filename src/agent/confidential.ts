import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { type Fields, isRecord } from "../common/json.js";
import { oneLine } from "../common/text.js";
import {
  callsOf,
  contentOf,
  currentTurn,
  type Marks,
  marksOf,
  resultMessage,
  resultOf,
  resultsById,
  textOf,
} from "../models/messages.js";
import { wordOutcome } from "../offline/wording.js";
import { perCatalogue } from "../pipeline/catalogue.js";
import type { ErrorCode, ToolResult } from "../pipeline/result.js";
import type { Tool } from "../pipeline/tool.js";
import type { PlannedCall } from "./state.js";

const SHOWN =
  "This is confidential, so you get only these fields, in the order shown. The app itself shows the user all of it, after your reply. Say one short sentence, and guess at nothing.";
const WITHHELD = "[confidential]";
/** These errors are about the call, and say nothing of a record. */
const ABOUT_THE_CALL: readonly ErrorCode[] = ["invalid_arguments", "unknown_tool", "declined"];
/** Shorter text, such as "yes", is found in other text by chance. */
const SHORTEST_QUOTE = 12;

/** The results that no provider may read, by their call's id, each with its tool if that still exists. */
type Secrets = Map<string, Tool | undefined>;

const byName = perCatalogue(
  (tools) =>
    new Map([
      ...tools.map((tool) => [tool.alias ?? tool.name, tool] as const),
      ...tools.map((tool) => [tool.name, tool] as const),
    ]),
);

/** Noted on the message that makes the calls, so that they stay confidential if their tool is removed. */
export function confidentialMark(
  calls: readonly { id: string; name: string }[],
  catalogue: readonly Tool[],
): Pick<Marks, "confidential"> {
  const ids = calls.flatMap(({ id, name }) => (isConfidential(name, catalogue) ? id : []));
  return ids.length > 0 ? { confidential: ids } : {};
}

/** `catalogue` holds every tool, as a result stays confidential after its caller has lost the role. */
function isConfidential(name: string, catalogue: readonly Tool[]): boolean {
  return byName(catalogue).get(name)?.sensitivity === "confidential";
}

function secretsIn(messages: readonly BaseMessage[], catalogue: readonly Tool[]): Secrets {
  const secrets: Secrets = new Map();
  for (const message of messages) {
    const quoting = secrets.size > 0 && mayQuote(message);
    for (const { id = "", name } of callsOf(message)) {
      const { confidential, delegation } = marksOf(message);
      if (!quoting && !confidential?.includes(id) && !isConfidential(name, catalogue)) continue;
      secrets.set(id, byName(catalogue).get(name));
      // If the offline model takes over from a sub-agent, its report quotes every result.
      if (delegation) secrets.set(delegation, undefined);
    }
  }
  return secrets;
}

/** A provider that wrote without this mark had been sent whole results. */
function mayQuote(message: BaseMessage): boolean {
  const { open, offline, prefetched } = marksOf(message);
  return message.type === "ai" && !open && !offline && !prefetched;
}

/** The thread as anything outside may read it: with no confidential result, and no words taken from one. */
export function withhold(
  messages: readonly BaseMessage[],
  catalogue: readonly Tool[],
): readonly BaseMessage[] {
  const secrets = secretsIn(messages, catalogue);
  if (secrets.size === 0) return messages;
  const isFiled = filedWordsIn(messages, secrets);
  const asked = messages.findLastIndex(({ type }) => type === "human");
  let afterSecret = false;
  return messages.map((message, at) => {
    if (ToolMessage.isInstance(message)) {
      const { tool_call_id: id, name = "" } = message;
      if (!secrets.has(id)) return message;
      afterSecret = true;
      return resultMessage({ id, name }, disclose(resultOf(message), secrets.get(id)));
    }
    if (!AIMessage.isInstance(message))
      return at < asked && isFiled(textOf(message)) ? new HumanMessage(WITHHELD) : message;
    const { open, offline, prefetched, delegation } = marksOf(message);
    const text = afterSecret ? openTextOf(message) : textOf(message);
    // Within its turn, a provider needs its own calls and reasoning back as it wrote them.
    if (open && at > asked) return text === textOf(message) ? message : withText(message, text);
    const quoting = afterSecret && mayQuote(message);
    const calls = callsOf(message).map((call) => ({
      ...call,
      args: quoting ? {} : withoutWords(call.args, isFiled),
    }));
    return new AIMessage({
      content: isFiled(text) || (!text && calls.length === 0) ? WITHHELD : text,
      tool_calls: calls,
      response_metadata: { offline, prefetched, delegation },
    });
  });
}

function disclose(result: ToolResult, tool: Tool | undefined): ToolResult {
  if (result.ok) {
    const fields = pick(result, ["duplicate", ...(tool?.disclosed ?? [])]) as Fields | undefined;
    return { ok: true, ...fields, note: SHOWN };
  }
  const { code, error, hint } = result;
  return { ok: false, code, error: ABOUT_THE_CALL.includes(code) ? error : SHOWN, hint };
}

/** Keeps the named plain values at any depth, and the lists and objects that lead to them. */
function pick(value: unknown, names: readonly string[], name = ""): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => pick(item, names, name)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (!isRecord(value)) return names.includes(name) ? value : undefined;
  const entries = Object.entries(value)
    .map(([key, field]) => [key, pick(field, names, key)])
    .filter(([, field]) => field !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** What a confidential write has stored is no longer only a message in a chat. */
function filedWordsIn(
  messages: readonly BaseMessage[],
  secrets: Secrets,
): (text: string) => boolean {
  const results = resultsById(messages);
  const filed = messages.flatMap(callsOf).flatMap(({ id = "", args }) => {
    const tool = secrets.get(id);
    const result = results.get(id);
    if (tool?.effect !== "write" || !result || !resultOf(result).ok) return [];
    return Object.entries(args).flatMap(([name, value]) =>
      typeof value === "string" && !tool.disclosed?.includes(name) ? oneLine(value) : [],
    );
  });
  const quotes = (whole: string, part: string): boolean =>
    part.length >= SHORTEST_QUOTE && whole.includes(part);
  return (text) => {
    const line = oneLine(text);
    return filed.some((words) => quotes(words, line) || quotes(line, words));
  };
}

function withoutWords(args: Fields, isFiled: (text: string) => boolean): Fields {
  return Object.fromEntries(
    Object.entries(args).map(([name, value]) => [
      name,
      typeof value === "string" && isFiled(value) ? WITHHELD : value,
    ]),
  );
}

function openTextOf(message: BaseMessage): string {
  const { head = 0, tail = 0 } = marksOf(message).open ?? {};
  const text = textOf(message);
  return text.slice(0, head) + text.slice(Math.max(head, text.length - tail));
}

function withText(message: AIMessage, text: string): AIMessage {
  const { content, tool_calls, additional_kwargs, response_metadata } = message;
  const blocks = Array.isArray(content) ? content.filter(({ type }) => type !== "text") : [];
  return new AIMessage({
    content: contentOf(text, blocks),
    tool_calls,
    additional_kwargs,
    response_metadata,
  });
}

/** This turn's withheld results in their tools' own words, less those shown with a confirmation. */
export function unshownSecrets(
  messages: readonly BaseMessage[],
  plan: readonly PlannedCall[],
  catalogue: readonly Tool[],
): string[] {
  const secrets = secretsIn(messages, catalogue);
  if (secrets.size === 0) return [];
  const turn = currentTurn(messages);
  const confirmed = turn.findLastIndex(
    (message) =>
      !marksOf(message).delegation &&
      callsOf(message).some(({ id }) => plan.some((c) => c.id === id && c.kind === "write")),
  );
  const results = resultsById(turn.slice(confirmed + 1));
  const outcomes = plan.flatMap(({ id, name, args }) => {
    const [tool, message] = [secrets.get(id), results.get(id)];
    return tool && message ? [{ tool, name, args, result: resultOf(message), told: false }] : [];
  });
  const worthShowing = outcomes.filter(({ tool, result }, at) => {
    const readAgain =
      tool.effect === "read" &&
      outcomes.slice(at + 1).some((later) => later.tool === tool && later.result.ok);
    return result.ok || !(ABOUT_THE_CALL.includes(result.code) || readAgain);
  });
  return [...new Set(worthShowing.map((outcome) => wordOutcome(outcome.tool, outcome)))];
}
