import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { workerFile } from "../../runtime/package-file.js";
import { BadFile } from "../findings.js";
import type { SourceFile } from "../job.js";
import { LIMITS } from "../limits.js";
import { assertSize } from "../source.js";
import type { Sheet } from "./cell.js";

export type WorkbookReply = Sheet[] | "unreadable" | "too large";

const TOO_LARGE = "The workbook unpacks to more than can be read. Save the sheet as CSV.";

/** In a worker, because a few bytes of XLSX can ask for any amount of memory. */
export async function readWorkbook({ bytes }: SourceFile): Promise<Sheet[]> {
  assertSize(bytes.length, LIMITS.workbookBytes);
  // A real workbook's needs grow with its size, so a small hostile one runs out early.
  const memoryMb = Math.min(1024, 96 + Math.ceil(bytes.length / 20_000));
  const worker = new Worker(workerFile("xlsx"), {
    workerData: { bytes, memoryMb },
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
  });
  let reply: WorkbookReply;
  try {
    [reply] = await once(worker, "message", { signal: AbortSignal.timeout(memoryMb * 150) });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ERR_WORKER_OUT_OF_MEMORY" && code !== "ABORT_ERR") throw error;
    reply = "too large";
  } finally {
    await worker.terminate();
  }
  if (Array.isArray(reply)) return reply;
  throw new BadFile(
    reply === "too large" ? TOO_LARGE : "The file is damaged, or is not an .xlsx workbook.",
  );
}
