import type { Command } from "commander";
import type { BackupSummary } from "../app/backup.js";

export function addBackupCommand(program: Command): void {
  program
    .command("backup")
    .description("write all data and conversations to one file; safe while serving")
    .argument("[file]", "default: hrdesk-<time>.backup.gz")
    .action(
      async (file = `hrdesk-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.backup.gz`) => {
        const { loadConfig } = await import("../app/config.js");
        const { backUp } = await import("../app/backup.js");
        console.log(`Wrote ${describeBackup(await backUp(loadConfig(), file))} to ${file}.`);
      },
    );
}

export function describeBackup({ demo, rows, threads }: BackupSummary): string {
  return `${rows} rows and ${threads} conversations${demo ? " of the demo company" : ""}`;
}
