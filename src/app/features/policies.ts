import type { Tool } from "../../runtime/tool.js";
import type { Core } from "../core.js";

export function policyTools(_core: Core): Tool[] {
  return [];
}
