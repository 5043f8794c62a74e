import { setTimeout as sleep } from "node:timers/promises";
import { describeError, type Log } from "../../common/log.js";
import type { Document, DocumentFiles } from "./document.js";
import { render } from "./render.js";
import type { Documents } from "./store.js";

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

export type DocumentJobs = ReturnType<typeof documentJobs>;

export function documentJobs({ store, files, log, detached }: JobDeps) {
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
    /** Does a queued job in the background. */
    start,
    /** The owner's document, after a short wait for its job, with its file once it is ready. */
    async collect(
      employeeId: string,
      id?: string,
    ): Promise<{ document: Document; file?: string } | undefined> {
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
    /** Stops taking up abandoned jobs, and finishes those begun here. */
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
