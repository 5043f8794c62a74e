import type { Tool } from "../../runtime/tool.js";
import type { Core } from "../core.js";

export function leaveTools(_core: Core): Tool[] {
  return [];
}

export function calendarServerTools(_core: Core): Tool[] {
  return [];
}
