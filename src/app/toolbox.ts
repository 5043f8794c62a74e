import type { McpHub } from "../mcp/hub.js";
import type { McpServers } from "../mcp/settings.js";
import type { Offline } from "../offline/index.js";
import { type Catalogue, createCatalogue } from "../pipeline/catalogue.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import type { ToolResult } from "../pipeline/result.js";
import { type CallOptions, type Tool, toolContext } from "../pipeline/tool.js";
import type { ToolSelector } from "../search/selector.js";
import type { Core } from "./core.js";
import { leaveTools } from "./features/leave.js";
import { openMcp } from "./features/mcp.js";
import { createOffline } from "./features/offline.js";
import { payTools } from "./features/pay.js";
import { phrasing } from "./features/phrasing.js";
import { policyTools } from "./features/policies.js";
import { createSelector } from "./features/selection.js";
import { supportTools } from "./features/support.js";
import { openPipeline } from "./pipeline.js";

export interface ToolboxOptions {
  tools?: readonly Tool[] | undefined;
  mcpServers?: McpServers | undefined;
}

/** Every tool, and the pipeline that runs them: all of hrdesk but the agent. */
export interface Toolbox {
  /** The HR tools that ship with hrdesk. */
  readonly builtIn: readonly Tool[];
  /** Those, the user's own and selection's: all that are not on an MCP server. */
  readonly local: readonly Tool[];
  readonly catalogue: Catalogue;
  readonly pipeline: Pipeline;
  readonly mcp: McpHub;
  readonly offline: Offline;
  readonly selector: ToolSelector;
  /** The whole pipeline, with no model and no confirmation. */
  callTool(name: string, args: unknown, options: CallOptions): Promise<ToolResult>;
}

export function openToolbox(core: Core, options: ToolboxOptions = {}): Toolbox {
  const builtIn = [leaveTools, payTools, policyTools, supportTools]
    .flatMap((feature) => feature(core))
    .map(phrasing(core));
  const mcp = openMcp(core, options.mcpServers);
  const offline = createOffline(core);
  const selector = createSelector(core, (user) => catalogue.toolsFor(user), offline.rank);
  const local = [...builtIn, ...(options.tools ?? []), ...selector.ownTools];
  const catalogue: Catalogue = createCatalogue(local, (wanted) => mcp.tools(wanted));
  const pipeline = openPipeline(core);
  return {
    builtIn,
    local,
    catalogue,
    pipeline,
    mcp,
    offline,
    selector,
    async callTool(name, args, options) {
      return pipeline.call(await catalogue.resolve(name, options.user), args, toolContext(options));
    },
  };
}
