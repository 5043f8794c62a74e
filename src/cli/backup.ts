import type { Command } from "commander";
import type { BackupSummary, RestoreOptions } from "../app/backup.js";
import { describeToken } from "./token.js";

export function addBackupCommands(program: Command): void {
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

  program
    .command("restore")
    .description("load a backup into an empty SQLite or PostgreSQL installation")
    .argument("<file>")
    .option("--keep-tokens", "let its API tokens work at once: only if none was revoked since")
    .action(async (file: string, options: RestoreOptions) => {
      const { loadConfig } = await import("../app/config.js");
      const { restore } = await import("../app/backup.js");
      const summary = await restore(loadConfig(), file, options);
      console.log(`Restored ${describeBackup(summary)}. All browser sessions have ended.`);
      if (!summary.demo)
        console.log(
          "If anyone left or was erased after the backup, import your staff list or erase them again.",
        );
      if (summary.tokens.length === 0) return;
      console.log(
        options.keepTokens
          ? "Check these tokens, and end any that was revoked since: hrdesk token revoke <id>"
          : "These tokens are suspended, because some may have been revoked since. Check each, then: hrdesk token resume <id>...",
      );
      for (const token of summary.tokens) console.log(describeToken(token));
    });
}

function describeBackup({ demo, rows, threads }: BackupSummary): string {
  return `${rows} rows and ${threads} conversations${demo ? " of the demo company" : ""}`;
}
