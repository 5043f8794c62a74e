export { createHelpdesk, type Helpdesk, type HelpdeskOptions } from "./app/helpdesk.js";
export type { ToolOutputs } from "./hr/index.js";
export * from "./tool-agent.js";
