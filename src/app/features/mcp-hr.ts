import { serveTools } from "../../mcp/serve.js";
import type { Core } from "../core.js";
import type { Toolbox } from "../toolbox.js";
import type { ServerFactory } from "./mcp-calendar.js";

const INSTRUCTIONS =
  "One employee's HR helpdesk. Take every balance, amount, date and rule from a tool, never from memory. " +
  "A result with ok: false has a hint that says what to do next. Ask before any tool that writes.";

export function hrServer(_core: Core, { builtIn, pipeline }: Toolbox): ServerFactory {
  return (caller) =>
    serveTools({ name: "hrdesk", instructions: INSTRUCTIONS, tools: builtIn, pipeline, caller });
}
