import type { Tool as McpTool } from "@modelcontextprotocol/client";
import type { Tool } from "../runtime/tool.js";
import type { ServerSettings } from "./settings.js";

/** Where a request's `_meta` says who is asking. */
export const CALLER_KEY = "hrdesk/caller";

/** Where a listed tool's `_meta` says why it cannot be used. */
export const DEFECT_KEY = "hrdesk/defect";

export interface ServerSpec {
  name: string;
  settings: ServerSettings;
  /** For a server that ships with hrdesk: its tools, known without asking it. */
  ownTools?: readonly Tool[];
  /** Adds what MCP does not carry, such as example phrasings. */
  enrich?: (tool: Tool) => Tool;
}

/** A tool as its server lists it or, with `reaches`, one that stands for its resources or prompts. */
export type Listed = McpTool & { reaches?: "resources" | "prompts" };

export function claimsReadOnly(listed: Listed): boolean {
  return listed.annotations?.readOnlyHint === true;
}

/** Enough for an installed server to start, and little enough that an answer takes under 5 s. */
export function startTimeoutOf({ settings }: ServerSpec): number {
  return settings.startTimeoutMs ?? 3000;
}

export function callTimeoutOf({ settings }: ServerSpec): number {
  return settings.timeoutMs ?? 30_000;
}
