import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { parseJson } from "../runtime/json.js";
import { FIND_TOOLS, namesFound } from "./find-tools.js";

/** What a thread says about the tools that it needs. */
export interface Needs {
  question: string;
  /** The exchange before it, which is all that "yes, please" has to go on. */
  before: string;
  /** The tools that were called or found, latest first. */
  inUse: string[];
}

const LONGEST_CONTEXT = 500;

export function needsOf(messages: readonly BaseMessage[]): Needs {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  const earlier = messages.slice(0, Math.max(0, asked));
  const lastOf = (kind: string): string =>
    earlier.findLast(({ type }) => type === kind)?.text.slice(-LONGEST_CONTEXT) ?? "";
  return {
    question: messages[asked]?.text ?? "",
    before: `${lastOf("human")} ${lastOf("ai")}`.trim(),
    inUse: [...new Set(messages.toReversed().flatMap(toolsIn))],
  };
}

function toolsIn(message: BaseMessage): string[] {
  if (message.type === "tool" && message.name === FIND_TOOLS)
    return namesFound(parseJson(message.text));
  return (message as AIMessage).tool_calls?.map(({ name }) => name) ?? [];
}
