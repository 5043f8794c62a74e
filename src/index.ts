export type { Pending } from "./agent/interrupts.js";
export type { Turn, TurnEvent } from "./agent/turn.js";
export {
  type AskOptions,
  type CallerOptions,
  createHelpdesk,
  type Helpdesk,
  type HelpdeskOptions,
  type ResumeOptions,
} from "./app/helpdesk.js";
export type { McpServers } from "./mcp/settings.js";
export { HelpdeskError } from "./common/errors.js";
export { type ErrorCode, ToolError, type ToolResult } from "./pipeline/result.js";
export {
  type Caller,
  defineTool,
  type Tool,
  type ToolContext,
  type ToolDefinition,
} from "./pipeline/tool.js";
