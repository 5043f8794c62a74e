import type { McpHub } from "../../mcp/hub.js";
import type { McpServers } from "../../mcp/settings.js";
import type { Core } from "../core.js";

/** The calendar server, those of hrdesk.json, and `extra`. */
export function openMcp(_core: Core, _extra?: McpServers): McpHub {
  return { tools: async () => [], health: async () => [] };
}
