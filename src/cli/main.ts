import { Command } from "commander";
import pc from "picocolors";
import { HelpdeskError } from "../runtime/errors.js";
import { addAdminCommands } from "./admin.js";
import { addExportCommand } from "./export.js";
import { addImportCommand } from "./import.js";
import { addMcpCommand } from "./mcp.js";
import { addToolCommand } from "./tool.js";

/** Each command imports what it needs inside its action, so that none pays for another's. */
export async function main(argv: string[]): Promise<void> {
  const program = new Command("hrdesk").description("A self-hosted HR helpdesk agent.");
  for (const add of [
    addToolCommand,
    addImportCommand,
    addExportCommand,
    addMcpCommand,
    addAdminCommands,
  ])
    add(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof HelpdeskError)) throw error;
    console.error(pc.red(error.message));
    process.exitCode = 1;
  }
}
