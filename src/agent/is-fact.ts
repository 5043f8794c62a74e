// The page imports this, so it takes only types from elsewhere.
import type { FIND_TOOLS } from "../search/selector.js";
import type { ToolEvent } from "./events.js";

export type ResultEvent = Extract<ToolEvent, { type: "tool_result" }>;

const TOOL_SEARCH: typeof FIND_TOOLS = "find_tools";

/** Whether a result may be shown before the answer: it is a record that was asked for, or a receipt. */
export function isFact({ name, result, guess }: ResultEvent): boolean {
  const isSubAgents = name.startsWith("ask_") && "report" in result;
  return result.ok && !guess && name !== TOOL_SEARCH && !isSubAgents;
}
