import { createRequire } from "node:module";
import { Command } from "commander";
import pc from "picocolors";
import { HelpdeskError } from "../common/errors.js";
import { addAuditCommand } from "./audit.js";
import { addBackupCommands } from "./backup.js";
import { addChatCommands } from "./chat.js";
import { addEvalCommand } from "./eval.js";
import { addExportCommand } from "./export.js";
import { addImportCommand } from "./import.js";
import { addPersonCommand } from "./person.js";
import { addDoctorCommand, addServeCommands } from "./serve.js";
import { addSetupCommand } from "./setup.js";
import { addTokenCommand } from "./token.js";
import { addToolCommands } from "./tools.js";

/** Each command imports what it needs inside its action, so that none pays for another's. */
const COMMANDS = [
  addChatCommands,
  addToolCommands,
  addImportCommand,
  addExportCommand,
  addServeCommands,
  addTokenCommand,
  addAuditCommand,
  addBackupCommands,
  addPersonCommand,
  addEvalCommand,
  addSetupCommand,
  addDoctorCommand,
];

export async function main(argv: string[]): Promise<void> {
  const { version }: { version: string } = createRequire(import.meta.url)("hrdesk/package.json");
  const program = new Command("hrdesk")
    .description("A self-hosted HR helpdesk agent.")
    .version(version)
    .configureHelp({ styleTitle: pc.bold, styleSubcommandText: pc.cyan, styleOptionText: pc.cyan });
  for (const add of COMMANDS) await add(program, argv);
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE")
      console.error(pc.red(`The output cannot be written: ${error.message}`));
    process.exit(1);
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof HelpdeskError)) throw error;
    console.error(pc.red(error.message));
    process.exitCode = 1;
  }
}
