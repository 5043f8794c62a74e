import type { Command } from "commander";
import { describeBackup } from "./backup.js";

export function addRestoreCommand(program: Command): void {
  program
    .command("restore")
    .description("load a backup into an empty SQLite or PostgreSQL installation")
    .argument("<file>")
    .action(async (file: string) => {
      const { loadConfig } = await import("../app/config.js");
      const { restore } = await import("../app/backup.js");
      console.log(`Restored ${describeBackup(await restore(loadConfig(), file))}.`);
    });
}
