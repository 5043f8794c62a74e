// The entry point `hrdesk/agent`.
export type { Pending } from "./agent/interrupts.js";
export type { Turn, TurnEvent } from "./agent/turn.js";
export type { AskOptions, CallerOptions, ResumeOptions, ToolAgent } from "./app/client.js";
export { createToolAgent, type ToolAgentOptions } from "./app/tool-agent.js";
export { HelpdeskError } from "./common/errors.js";
export type { McpServers } from "./mcp/settings.js";
export { type ErrorCode, ToolError, type ToolResult } from "./pipeline/result.js";
export {
  type Caller,
  defineTool,
  type Tool,
  type ToolContext,
  type ToolDefinition,
} from "./pipeline/tool.js";
