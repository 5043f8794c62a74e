import type { Tool } from "../../runtime/tool.js";
import type { Core } from "../core.js";

export function payTools(_core: Core): Tool[] {
  return [];
}
