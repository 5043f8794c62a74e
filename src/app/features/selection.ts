import type { Offline } from "../../models/offline.js";
import type { Caller, Tool } from "../../runtime/tool.js";
import type { ToolSelector } from "../../selection/selector.js";
import type { Core } from "../core.js";

export function createSelector(
  _core: Core,
  _toolsFor: (user: Caller) => Promise<readonly Tool[]>,
  _rank: Offline["rank"],
): ToolSelector {
  return { select: async (tools) => ({ tools }), search: async () => [], ownTools: [] };
}
