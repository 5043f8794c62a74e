import {
  type AIMessage,
  type BaseMessage,
  type ContentBlock,
  type MessageContent,
  ToolMessage,
} from "@langchain/core/messages";
import type { ToolCall } from "@langchain/core/messages/tool";
import { type Fields, isRecord, parseJson } from "../common/json.js";
import type { ToolResult } from "../pipeline/result.js";

// These go by `type`. `isInstance` checks a message's whole shape, which adds up across a long thread.
export function callsOf(message: BaseMessage): ToolCall[] {
  return (message.type === "ai" && (message as AIMessage).tool_calls) || [];
}

export function resultMessage(
  call: { id?: string | undefined; name: string },
  result: ToolResult,
): ToolMessage {
  return new ToolMessage({
    id: `result-${call.id}`,
    tool_call_id: call.id ?? "",
    name: call.name,
    status: result.ok ? "success" : "error",
    content: JSON.stringify(result),
  });
}

export function resultOf(message: ToolMessage): ToolResult {
  const value = parseJson(textOf(message));
  return isRecord(value) && "ok" in value
    ? (value as ToolResult)
    : { ok: true, result: textOf(message) };
}

export function resultsById(messages: readonly BaseMessage[]): Map<string, ToolMessage> {
  const results = new Map<string, ToolMessage>();
  for (const message of messages as ToolMessage[])
    if (message.type === "tool") results.set(message.tool_call_id, message);
  return results;
}

/** The last user message and all that follows it. */
export function currentTurn(messages: readonly BaseMessage[]): BaseMessage[] {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  return messages.slice(Math.max(0, asked));
}

/** What hrdesk notes on an AI message, in its response metadata. */
export interface Marks {
  /** Its calls were predicted, and no model wrote them. */
  prefetched?: true;
  /** The ids of the predicted calls that were only guesses. */
  guesses?: string[];
  /** The ids of this turn's calls from whose results its figures come. */
  drawnOn?: string[];
  /** Code wrote it, and no language model. */
  offline?: true;
  /** Its turn's request id, by which an answer is rated. */
  request?: string;
  /** Whose answer it is, when a parent graph keeps the messages. */
  owner?: string;
  /** A sub-agent wrote it, while working on the call with this id. */
  delegation?: string;
  /** A digest of the request that it answers, to which its thinking is bound. */
  prefix?: string;
  /** The ids of its calls to confidential tools. */
  confidential?: string[];
  /** How many characters at each end of its text hold nothing of a confidential result. */
  open?: { head: number; tail: number };
}

export function marksOf(message: BaseMessage): Marks {
  return message.response_metadata as Fields;
}

/** `message.text` first converts the content to blocks, which is slow across a long thread. */
export function textOf(message: BaseMessage): string {
  return typeof message.content === "string" ? message.content : message.text;
}

/** An AI message's content: its text, after any blocks that its provider needs back. */
export function contentOf(text: string, blocks: readonly ContentBlock[] = []): MessageContent {
  if (blocks.length === 0) return text;
  return text ? [...blocks, { type: "text", text }] : [...blocks];
}
