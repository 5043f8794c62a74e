import type { McpServer } from "@modelcontextprotocol/server";
import { type Offer, serveTools } from "../../mcp/serve.js";
import type { Core } from "../core.js";
import { calendarServerTools } from "../features/leave.js";
import { CALENDAR } from "./child.js";

export type ServerFactory = (caller: Offer["caller"]) => McpServer;

export function calendarServer(core: Core, pipeline: Offer["pipeline"]): ServerFactory {
  const tools = calendarServerTools(core);
  const instructions = "Holidays and working days on the caller's own company calendar.";
  return (caller) => serveTools({ name: CALENDAR, instructions, tools, pipeline, caller });
}
