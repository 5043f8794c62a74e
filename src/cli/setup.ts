import { availableParallelism } from "node:os";
import type { Command } from "commander";
import pc from "picocolors";
import { HelpdeskError } from "../common/errors.js";
import { StatusLine } from "./terminal.js";

const BAR_WIDTH = 24;
const MEGABYTE = 1_000_000;
const ANSWERING = new Set(["ask", "chat", "start", "serve"]);

export function addSetupCommand(program: Command): void {
  program
    .command("setup")
    .description("fetch the sentence encoder, once, so that messages are understood by meaning")
    .option("--optional", "give up soon, do not fail, and say nothing when it is there already")
    .action(({ optional }: { optional?: boolean }) => (optional ? setUpIfPossible() : setUp()));

  // On a spare core, the encoder loads while the rest of the command does.
  program.hook("preAction", async (_, command) => {
    if (ANSWERING.has(command.name()) && availableParallelism() > 1)
      (await import("../app/encoder.js")).warmEncoder();
  });
}

async function setUp(): Promise<void> {
  if (!(await fetchShowingProgress(30_000))) process.exit(1);
  const { checkEncoder } = await import("../app/encoder-setup.js");
  const { status, detail } = await checkEncoder();
  if (status !== "ok") throw new HelpdeskError("configuration", detail);
  console.log(detail);
}

/** What the `npm` start commands run first. */
async function setUpIfPossible(): Promise<void> {
  // An attempt to connect outlives its request, and would hold the process for seconds more.
  if (!(await fetchShowingProgress(4000))) process.exit(0);
}

/** Says whether it worked, and prints why not. */
async function fetchShowingProgress(firstAnswerMs: number): Promise<boolean> {
  const { fetchEncoder } = await import("../app/encoder-setup.js");
  const line = new StatusLine();
  try {
    await fetchEncoder({ firstAnswerMs, onProgress: progressBar(line) }).finally(() =>
      line.clear(),
    );
    return true;
  } catch (error) {
    if (!(error instanceof HelpdeskError)) throw error;
    console.error(pc.yellow(`The encoder was not set up. ${error.message}`));
    console.error(
      'hrdesk works without it, by words alone. Try "hrdesk setup" again, or set HF_ENDPOINT to a mirror, or HRDESK_ENCODER to a folder or to off.',
    );
    return false;
  }
}

/** Off a terminal, it prints a plain line for each quarter. */
function progressBar(line: StatusLine): (bytes: number, total: number) => void {
  const { isTTY } = process.stderr;
  const steps = isTTY ? 100 : 4;
  let shown = -1;
  return (bytes, total) => {
    const step = Math.floor((bytes / total) * steps);
    if (step === shown) return;
    shown = step;
    const filled = "█".repeat(Math.floor((bytes / total) * BAR_WIDTH));
    const bar = isTTY ? `${filled.padEnd(BAR_WIDTH, "░")} ` : "";
    const size = Math.ceil(total / MEGABYTE);
    line.clear();
    line.show(`Fetching the encoder, once: ${bar}${(step * 100) / steps}% of ${size} MB`);
  };
}
