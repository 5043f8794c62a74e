import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Passage } from "../../hr/policies/policy.js";
import { HelpdeskError } from "../../runtime/errors.js";
import { workerFile } from "../../runtime/package-file.js";
import type { PolicyFile } from "./files.js";

export type Parsed = { passages: Passage[] } | { problem: string };

const LIMITS = { seconds: 60, megabytes: 1024 };

/**
 * The passages of each file. The parsers cannot be interrupted, so they run in a thread that can.
 * Throws for the first file that cannot be read.
 */
export async function parseInWorker(
  files: readonly PolicyFile[],
  limits = LIMITS,
): Promise<Passage[][]> {
  const worker = new Worker(workerFile("parse-policy"), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: limits.megabytes },
  });
  try {
    const all: Passage[][] = [];
    for (const file of files) {
      const parsed = await parseOne(worker, file, limits);
      if ("problem" in parsed) {
        throw new HelpdeskError(
          "invalid_input",
          `${file.source} ${parsed.problem}. Nothing was imported.`,
        );
      }
      all.push(parsed.passages);
    }
    return all;
  } finally {
    await worker.terminate();
  }
}

async function parseOne(
  worker: Worker,
  file: PolicyFile,
  { seconds, megabytes }: typeof LIMITS,
): Promise<Parsed> {
  const tooLarge = `needs more than ${megabytes} MB of memory to read. Split it`;
  worker.postMessage({ name: file.source, bytes: await file.read() });
  const stop = new AbortController();
  const timer = setTimeout(
    () => stop.abort(`takes more than ${seconds} s to read. Split it`),
    seconds * 1000,
  );
  // A worker's memory limit leaves out buffers, which is what a zip bomb fills.
  const ceiling = process.memoryUsage.rss() + megabytes * 2 ** 20;
  const watch = setInterval(() => process.memoryUsage.rss() > ceiling && stop.abort(tooLarge), 50);
  try {
    return (await once(worker, "message", { signal: stop.signal }))[0] as Parsed;
  } catch (error) {
    if (stop.signal.aborted) return { problem: stop.signal.reason as string };
    if ((error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY")
      return { problem: tooLarge };
    throw error;
  } finally {
    clearTimeout(timer);
    clearInterval(watch);
  }
}
