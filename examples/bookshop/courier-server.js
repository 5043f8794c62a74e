// A small MCP server with sample data, which agent.ts uses.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "courier", version: "1.0.0" });
  server.registerTool(
    "delivery_days",
    {
      description: "How many days a parcel takes to reach a town.",
      inputSchema: z.object({ town: z.string() }),
      annotations: { readOnlyHint: true },
    },
    ({ town }) => ({ content: [], structuredContent: { town, days: town === "London" ? 1 : 2 } }),
  );
  return server;
});
