import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { HelpdeskError } from "../common/errors.js";
import type { LeaveExport } from "../hr/leave/export/recording.js";
import { withCore } from "./with-core.js";

interface LeaveOptions {
  output?: string;
  markRecorded?: boolean;
  recorded?: boolean;
}

export function addExportCommand(program: Command): void {
  const command = program.command("export").description("write data out for the HR system");
  command
    .command("leave")
    .description("write, as CSV, the approved leave that the HR system does not have yet")
    .option("-o, --output <file>", "write to this new file, not to standard output")
    .option("--mark-recorded", "once it is written, note that the HR system has this leave")
    .addOption(
      new Option("--recorded", "write the leave that is already marked instead").conflicts(
        "markRecorded",
      ),
    )
    .action(exportLeave);
}

async function exportLeave(options: LeaveOptions): Promise<void> {
  const { leaveCsv, recordedLeave, recordLeave, unrecordedLeave } =
    await import("../hr/leave/export/recording.js");

  let sent: LeaveExport | undefined;
  async function send(leave: LeaveExport): Promise<void> {
    await write(leaveCsv(leave.changes), options.output).catch((cause: Error) => {
      throw new HelpdeskError(
        "invalid_input",
        `The export could not be written, and nothing was marked: ${cause.message}`,
      );
    });
    sent = leave;
  }
  await withCore(async (core) => {
    if (!options.markRecorded) {
      await send(await (options.recorded ? recordedLeave : unrecordedLeave)(core));
    } else {
      await recordLeave(core, send).catch((cause: Error) => {
        if (!sent) throw cause;
        throw new HelpdeskError(
          "busy",
          `The export did not finish, so do not use what it wrote. The next one has all its rows. ${cause.message}`,
        );
      });
    }
    const { changes = [], repeats } = sent ?? {};
    const { size } = new Set(changes.map(({ id }) => id));
    const count = `${size} request${size === 1 ? "" : "s"}`;
    console.error(
      `Exported ${count}${core.demo ? " of the demo company" : ""}${options.markRecorded ? ", now marked as recorded" : ""}.`,
    );
    if (repeats) {
      console.error(
        "An earlier export did not finish. This one has its rows too: enter them once.",
      );
    }
  });
}

function write(csv: string, file: string | undefined): Promise<void> {
  // Excel needs the byte order mark to read UTF-8. An existing file may be the only copy of a marked export.
  if (file) return writeFile(file, `\uFEFF${csv}`, { flag: "wx", mode: 0o600, flush: true });
  return new Promise((resolve, reject) => {
    process.stdout.once("error", reject).write(csv, (error) => (error ? reject(error) : resolve()));
  });
}
