// A small MCP server with sample data, which mcp-server.js adds to the helpdesk.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const MENU = {
  monday: "Dal",
  tuesday: "Pasta",
  wednesday: "Dosa",
  thursday: "Soup",
  friday: "Biryani",
};

serveStdio(() => {
  const server = new McpServer({ name: "canteen", version: "1.0.0" });
  server.registerTool(
    "get_menu",
    {
      description: "What is on the canteen menu for lunch on a weekday.",
      inputSchema: z.object({ day: z.enum(Object.keys(MENU)) }),
      annotations: { readOnlyHint: true },
    },
    ({ day }) => ({ content: [], structuredContent: { day, lunch: MENU[day] } }),
  );
  return server;
});
