import { isRecord } from "../common/json.js";
import { wordAtAGlance } from "../offline/wording.js";
import type { ToolResult } from "../pipeline/result.js";
import type { Tool } from "../pipeline/tool.js";

/** What a write that was called directly has done, as Markdown. A read or a failure has none. */
export function receiptOf(tool: Tool, args: unknown, result: ToolResult): string | undefined {
  if (tool.effect === "read" || !result.ok) return undefined;
  return wordAtAGlance(tool, { args: isRecord(args) ? args : {}, result });
}
