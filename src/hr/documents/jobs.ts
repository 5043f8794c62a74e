import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError } from "../../common/log.js";
import type { Deps } from "../capability.js";
import type { Document } from "./document.js";
import { findFile, saveFile } from "./files.js";
import { DocumentStore } from "./store.js";

const WAIT_MS = 3000;
const POLL_MS = 25;
const RETRY_MS = 100;
const SWEEP_MS = 15_000;

/** Makes queued documents in the background, and takes up those that another process abandoned. */
export class DocumentJobs {
  readonly store: DocumentStore;
  private readonly folder: string;
  private readonly running = new Map<string, Promise<void>>();

  constructor(private readonly deps: Deps) {
    this.store = new DocumentStore(deps.database, deps.config.clock);
    this.folder = join(deps.folder, "documents");
    const sweeper = setInterval(() => this.inBackground("sweep", () => this.sweep()), SWEEP_MS);
    sweeper.unref();
    deps.onClose(async () => {
      clearInterval(sweeper);
      while (this.running.size > 0) await Promise.all(this.running.values());
    });
  }

  start(id: string): void {
    this.inBackground(id, () => this.work(id));
  }

  /** The owner's document, after a short wait for its job, with its file once it is ready. */
  async collect(
    employeeId: string,
    id?: string,
  ): Promise<(Document & { file?: string }) | undefined> {
    const deadline = Date.now() + WAIT_MS;
    let document = await this.store.owned(employeeId, id);
    // The process that queued it may be gone.
    if (document && isUnfinished(document)) this.start(document.id);
    while (document && isUnfinished(document) && Date.now() < deadline) {
      await sleep(POLL_MS);
      document = await this.store.owned(employeeId, document.id);
    }
    if (document?.status !== "ready") return document;
    // Replicas share no disk, so another may have done the job.
    const file = (await findFile(this.folder, document)) ?? (await this.makeFile(document));
    return { ...document, file };
  }

  private async sweep(): Promise<void> {
    for (const id of await this.store.unfinished()) this.start(id);
  }

  private async work(id: string): Promise<void> {
    for (let claim = await this.store.claim(id); claim; claim = await this.store.claim(id)) {
      const file = await this.makeFile(claim.document).catch(this.report);
      await claim.finish(Boolean(file));
      if (file) return;
      await sleep(RETRY_MS);
    }
  }

  private async makeFile(document: Document): Promise<string> {
    const { render } = await import("./render.js");
    return saveFile(this.folder, document, await render(document));
  }

  private inBackground(name: string, task: () => Promise<void>): void {
    if (this.running.has(name)) return;
    const done = this.deps.database
      .detached(task)
      .catch(this.report)
      .finally(() => this.running.delete(name));
    this.running.set(name, done);
  }

  private readonly report = (error: unknown): void =>
    this.deps.log.error({ cause: describeError(error) }, "A document could not be made");
}

function isUnfinished({ status }: Document): boolean {
  return status === "queued" || status === "running";
}
