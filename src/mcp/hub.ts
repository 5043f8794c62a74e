import type { Tool } from "../runtime/tool.js";

export interface ServerHealth {
  name: string;
  up: boolean;
  tools: number;
  /** Why it is down, or which tools were left out, naming the setting to change. */
  problems: string[];
}

export interface McpHub {
  /** Every server's tools. It is the same array, of the same objects, until a list changes. */
  tools(): Promise<readonly Tool[]>;
  /** Connects to each server now. */
  health(): Promise<ServerHealth[]>;
}
