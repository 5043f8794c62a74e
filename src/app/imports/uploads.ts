import { execFile, type ExecFileException } from "node:child_process";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { bulkhead, isBulkheadRejectedError } from "cockatiel";
import { HelpdeskError, type RefusalCode } from "../../common/errors.js";
import { workerFile } from "../../common/package-file.js";
import type { Facts } from "../../import/importer.js";
import { saveRecord } from "../../pipeline/steps/audit.js";
import type { Config } from "../config.js";
import type { Core } from "../core.js";
import { closedSignal } from "../host.js";
import { openAudit } from "../toolbox.js";
import { type Import, startAudit, withScratchCompany } from "./index.js";

type Upload = Required<Omit<Import, "onProgress">>;

/** The first line of the worker's input. The file follows it. */
export interface UploadJob extends Upload {
  config: Omit<Config, "clock">;
  now: string;
  demo: boolean;
}

/** The first line of the worker's output. Unless it is a refusal, the report follows it. */
export interface UploadOutcome {
  ok: boolean;
  facts?: Facts;
  refusal?: UploadRefusal;
}

type UploadRefusal = { code: RefusalCode; message: string };
type Report = Buffer<ArrayBuffer>;
type Reply = UploadOutcome & { report: Report };

const LIMITS = { running: 2, held: 6, heapMegabytes: 1536, minutes: 5 };

/**
 * Gives a function that checks or imports a file, and resolves to the report as JSON. Each runs in
 * a process of its own, where neither its work nor its memory nor a crash can stop the server.
 */
export function uploader(
  core: Core,
): (upload: Upload, body: AsyncIterable<Uint8Array> | Uint8Array[]) => Promise<Report> {
  const { demo, log } = core;
  const audit = openAudit(core);
  const [held, running] = [bulkhead(LIMITS.held), bulkhead(LIMITS.running, LIMITS.held)];
  const closed = closedSignal(core);

  async function run(upload: Upload, chunks: Uint8Array[], config: Config): Promise<Report> {
    const { fileName, options } = upload;
    const recordOf = startAudit(upload);
    const job: UploadJob = { ...upload, config, now: config.clock().toISOString(), demo };
    const { ok, facts, refusal, report } = await inWorker(job, chunks, closed).catch(
      (failure: ExecFileException): Reply => {
        log.error({ cause: failure.message, signal: failure.signal }, "An upload failed");
        return { ok: false, refusal: explained(failure, upload), report: Buffer.alloc(0) };
      },
    );
    // An import is audited in its own transaction. A check is audited too, since it tells
    // how a file differs from what is stored.
    if (!demo && (options.dryRun || refusal)) {
      const record = recordOf(ok, { ...(options.dryRun && { mode: "dry run" }), ...facts });
      // A record that cannot be saved is logged, and the sender still gets their answer.
      await saveRecord(audit, record).catch(() => {});
    }
    if (refusal?.code === "unavailable") log.error({ file: fileName }, refusal.message);
    if (refusal) throw new HelpdeskError(refusal.code, refusal.message);
    if (upload.kind === "policies" && !demo && !options.dryRun) embedPolicies();
    return report;
  }

  /** In the background. Questions are answered by words until it is done. */
  function embedPolicies(): void {
    core
      .hr()
      .policies.embedAhead()
      .catch((error: Error) => {
        if (!closed.aborted) log.warn({ cause: error.message }, "The policies were not embedded");
      });
  }

  return (upload, body) =>
    held
      .execute(async () => {
        // A slow sender holds no worker, and the server never joins the pieces.
        const chunks: Uint8Array[] = [];
        for await (const chunk of body) chunks.push(chunk);
        return running.execute(() =>
          demo
            ? withScratchCompany(core.config, (scratch) => run(upload, chunks, scratch))
            : run(upload, chunks, core.config),
        );
      })
      .catch((error: unknown) => {
        if (!isBulkheadRejectedError(error)) throw error;
        throw new HelpdeskError("busy", "Other files are being imported. Try again in a minute.");
      });
}

async function inWorker(job: UploadJob, chunks: Uint8Array[], signal: AbortSignal): Promise<Reply> {
  const finished = promisify(execFile)(
    process.execPath,
    [`--max-old-space-size=${LIMITS.heapMegabytes}`, workerFile("upload")],
    { encoding: "buffer", maxBuffer: Infinity, timeout: LIMITS.minutes * 60_000, signal },
  );
  const input = Readable.from([`${JSON.stringify(job)}\n`, ...chunks]);
  // A worker that stops reading says why in its exit.
  pipeline(input, finished.child.stdin!).catch(() => {});
  const [outcome, report] = splitOffJson<UploadOutcome>((await finished).stdout);
  return { ...outcome, report };
}

/** A line of JSON, and the bytes after it. */
export function splitOffJson<T>(bytes: Buffer<ArrayBuffer>): [T, Buffer<ArrayBuffer>] {
  const end = bytes.indexOf("\n");
  return [JSON.parse(bytes.toString("utf8", 0, end)) as T, bytes.subarray(end + 1)];
}

function explained({ killed, stderr }: ExecFileException, { options }: Upload): UploadRefusal {
  const excess = killed
    ? `takes more than ${LIMITS.minutes} minutes`
    : /heap out of memory/.test(String(stderr)) &&
      `needs more than ${LIMITS.heapMegabytes} MB of memory`;
  const cause = excess
    ? `The file ${excess}. Split it, or load it with hrdesk import.`
    : "The import stopped unexpectedly, and the server's log says why.";
  // It may have been stopped between its commit and its report.
  const outcome = options.dryRun
    ? "Nothing was changed."
    : "A file goes in whole or not at all: check it again to see whether this one did.";
  return { code: excess ? "invalid_input" : "unavailable", message: `${cause} ${outcome}` };
}
