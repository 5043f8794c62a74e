import type { Tool } from "../../runtime/tool.js";
import type { Core } from "../core.js";

export function supportTools(_core: Core): Tool[] {
  return [];
}

/** What a person asked to have remembered, by name. */
export async function preferencesOf(
  _core: Core,
  _employeeId: string,
): Promise<Record<string, string>> {
  return {};
}
