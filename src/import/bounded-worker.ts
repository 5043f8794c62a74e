import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { workerFile } from "../common/package-file.js";

export interface WorkerLimits {
  /** For each question. */
  seconds: number;
  megabytes: number;
}

type Answer<Reply> = { reply: Reply } | { exceeded: keyof WorkerLimits };

/**
 * Lends `work` a thread that answers one message at a time, for parsers that cannot be interrupted
 * and that a small file can make use any amount of memory. Ask nothing more once a limit is exceeded.
 */
export async function withBoundedWorker<Result>(
  name: string,
  limits: WorkerLimits,
  work: (ask: <Reply>(message: unknown) => Promise<Answer<Reply>>) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(workerFile(name), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: limits.megabytes },
  });
  // It may run out of memory while it is being stopped, and an unheard error would end the process.
  worker.on("error", () => {});
  try {
    return await work((message) => answerOf(worker, message, limits));
  } finally {
    await worker.terminate();
  }
}

async function answerOf<Reply>(
  worker: Worker,
  message: unknown,
  { seconds, megabytes }: WorkerLimits,
): Promise<Answer<Reply>> {
  worker.postMessage(message);
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort("seconds"), seconds * 1000);
  // A worker's memory limit leaves out buffers, which is what a zip bomb fills.
  const ceiling = process.memoryUsage.rss() + megabytes * 2 ** 20;
  const watch = setInterval(
    () => process.memoryUsage.rss() > ceiling && stop.abort("megabytes"),
    50,
  );
  try {
    const [reply] = await once(worker, "message", { signal: stop.signal });
    return { reply };
  } catch (error) {
    if (stop.signal.aborted) return { exceeded: stop.signal.reason };
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    return { exceeded: "megabytes" };
  } finally {
    clearTimeout(timer);
    clearInterval(watch);
  }
}
