import { setTimeout as sleep } from "node:timers/promises";
import { describeError, type Log } from "../../common/log.js";
import type { Document, DocumentFiles, Documents } from "./document.js";
import { render } from "./render.js";

const WAIT_MS = 3000;
const POLL_MS = 25;
const RETRY_MS = 100;
const SWEEP_MS = 15_000;

interface JobDeps {
  store: Documents;
  files: DocumentFiles;
  log: Log;
  /** Runs work apart from the caller's transaction. */
  detached<T>(work: () => T): T;
}

export interface DocumentJobs {
  /** Does a queued job in the background. */
  start(id: string): void;
  /** The owner's document, after a short wait for its job, with its file once it is ready. */
  collect(
    employeeId: string,
    id?: string,
  ): Promise<{ document: Document; file?: string } | undefined>;
  /** Stops taking up abandoned jobs, and finishes those begun here. */
  close(): Promise<void>;
}

export function documentJobs({ store, files, log, detached }: JobDeps): DocumentJobs {
  const running = new Map<string, Promise<void>>();
  const report = (error: unknown): void =>
    log.error({ cause: describeError(error) }, "A document could not be made");
  const makeFile = async (document: Document): Promise<string> =>
    files.save(document, await render(document));

  async function work(id: string): Promise<void> {
    for (let claim = await store.claim(id); claim; claim = await store.claim(id)) {
      const file = await makeFile(claim.document).catch(report);
      await claim.finish(Boolean(file));
      if (file) return;
      await sleep(RETRY_MS);
    }
  }

  function inBackground(name: string, task: () => Promise<void>): void {
    if (running.has(name)) return;
    const done = detached(task)
      .catch(report)
      .finally(() => running.delete(name));
    running.set(name, done);
  }

  const start = (id: string): void => inBackground(id, () => work(id));
  const sweep = async (): Promise<void> => (await store.unfinished()).forEach(start);
  const sweeper = setInterval(() => inBackground("sweep", sweep), SWEEP_MS).unref();

  return {
    start,
    async collect(employeeId, id) {
      const deadline = Date.now() + WAIT_MS;
      let document = await store.owned(employeeId, id);
      // The process that queued it may be gone.
      if (isUnfinished(document)) start(document.id);
      while (isUnfinished(document) && Date.now() < deadline) {
        await sleep(POLL_MS);
        document = await store.owned(employeeId, document.id);
      }
      if (document?.status !== "ready") return document && { document };
      // Replicas share no disk, so another may have done the job.
      return { document, file: (await files.find(document)) ?? (await makeFile(document)) };
    },
    async close() {
      clearInterval(sweeper);
      while (running.size > 0) await Promise.all(running.values());
    },
  };
}

function isUnfinished(
  document: Document | undefined,
): document is Document & { status: "queued" | "running" } {
  return document?.status === "queued" || document?.status === "running";
}
