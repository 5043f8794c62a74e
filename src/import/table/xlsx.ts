import { type Answer, withBoundedWorker, type WorkerLimits } from "../bounded-worker.js";
import { BadFile } from "../findings.js";
import { assertSize } from "../job.js";
import { LIMITS } from "../report.js";
import type { Sheet } from "./cell.js";

export type WorkbookReply = Sheet[] | "unreadable" | "too large";

/** A real workbook's needs grow with its size, so a small hostile one runs out early. */
function limitsFor({ length }: Uint8Array): WorkerLimits {
  const megabytes = Math.min(1024, 256 + Math.ceil(length / 10_000));
  return { megabytes, seconds: megabytes / 8 };
}

export async function readWorkbook(bytes: Uint8Array, limits = limitsFor(bytes)): Promise<Sheet[]> {
  assertSize(bytes.length, LIMITS.workbookBytes);
  const answer = await withBoundedWorker<WorkbookReply, Answer<WorkbookReply>>(
    "xlsx",
    limits,
    (ask) => ask({ bytes, megabytes: limits.megabytes }),
  );
  const reply = "reply" in answer ? answer.reply : "too large";
  if (Array.isArray(reply)) return reply;
  throw new BadFile(
    reply === "too large"
      ? "The workbook unpacks to more than can be read. Save the sheet as CSV."
      : "The file is damaged, or is not an .xlsx workbook.",
  );
}
