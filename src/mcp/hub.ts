import type { Tool } from "../pipeline/tool.js";
import { RemoteServer, sameItems, type Surroundings } from "./remote-server.js";
import type { ServerSpec } from "./settings.js";

export interface ServerHealth {
  name: string;
  up: boolean;
  tools: number;
  /** Why it is down, or which tools were left out, naming the setting to change. */
  problems: string[];
}

export interface McpHub {
  /**
   * Every server's tools. It is the same array, of the same objects, until a list changes.
   * If `wanted` is missing from its server's cached list, that server is asked first.
   */
  tools(wanted?: string): Promise<readonly Tool[]>;
  /** Connects to each server now. */
  health(): Promise<ServerHealth[]>;
}

/** Nothing is read, started or loaded until it is needed. */
export function createHub(
  specs: readonly ServerSpec[],
  surroundings: Surroundings,
): McpHub & { close(): Promise<void> } {
  const servers = specs
    .filter(({ settings }) => !settings.disabled)
    .map((spec) => new RemoteServer(spec, surroundings));
  let merged: { lists: (readonly Tool[])[]; tools: readonly Tool[] } = { lists: [], tools: [] };
  return {
    async tools(wanted) {
      const lists = await Promise.all(servers.map((server) => server.tools(wanted)));
      if (!sameItems(lists, merged.lists)) merged = { lists, tools: lists.flat() };
      return merged.tools;
    },
    health: () => Promise.all(servers.map((server) => server.health())),
    async close() {
      await Promise.all(servers.map((server) => server.close()));
    },
  };
}
