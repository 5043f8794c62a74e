import { Argument, type Command } from "commander";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve the company calendar, or one person's HR tools, to an MCP host over stdio")
    .addArgument(new Argument("<server>").choices(["calendar", "hr"]))
    .option("--as <id>", "the employee whom it answers for")
    .action(async (server: "calendar" | "hr", options: { as?: string }) => {
      const { serveOverStdio } = await import("../app/mcp-servers/stdio.js");
      await serveOverStdio(server, options.as);
    });
}
