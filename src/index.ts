export { ToolError } from "./runtime/result.js";
export { defineTool } from "./runtime/tool.js";
