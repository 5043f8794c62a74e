import type { Command } from "commander";
import pc from "picocolors";
import { printable } from "./plain-text.js";

const MARKS = { ok: pc.green("ok  "), warning: pc.yellow("warn"), failed: pc.red("FAIL") };

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the configuration, the database, each MCP server and the model")
    .option("--json", "print the findings as JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const { examine } = await import("../app/doctor.js");
      const findings = await examine();
      if (json) console.log(JSON.stringify(findings, null, 2));
      for (const { status, subject, detail } of json ? [] : findings) {
        console.log(`${MARKS[status]} ${pc.bold(subject)}: ${printable(detail)}`);
      }
      if (findings.some(({ status }) => status === "failed")) process.exitCode = 1;
    });
}
