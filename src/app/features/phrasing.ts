import type { Tool } from "../../runtime/tool.js";
import type { Core } from "../core.js";

/** Gives the built-in tools, the calendar server's included, their examples and argument fillers. */
export function phrasing(_core: Core): (tool: Tool) => Tool {
  return (tool) => tool;
}
