// The only code that downloads anything. `hrdesk setup` runs it.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { HelpdeskError } from "../../common/errors.js";
import type { ModelFile, PinnedModel } from "./model.js";

export interface Download {
  /** Such as https://huggingface.co. */
  hub: string;
  /** How long the hub may take to answer the first request. */
  firstAnswerMs: number;
  onProgress(bytes: number, total: number): void;
}

const LONGEST_SILENCE_MS = 60_000;
const PARTIAL = ".partial";
const ABANDONED_AFTER_MS = 60_000;

function isIntact(content: Uint8Array, { sha256 }: ModelFile): boolean {
  return createHash("sha256").update(content).digest("hex") === sha256;
}

/** The model's files that are not in the folder, or do not have their hash. */
export async function lackingFiles(model: PinnedModel, folder: string): Promise<ModelFile[]> {
  const lacking: ModelFile[] = [];
  for (const file of model.files) {
    const content = await readFile(join(folder, file.path)).catch(() => undefined);
    if (!content || !isIntact(content, file)) lacking.push(file);
  }
  return lacking;
}

/** Fetches what the folder lacks. */
export async function downloadModel(
  model: PinnedModel,
  folder: string,
  { hub, firstAnswerMs, onProgress }: Download,
): Promise<void> {
  const lacking = await lackingFiles(model, folder);
  const total = lacking.reduce((sum, { bytes }) => sum + bytes, 0);
  const unwritable = (cause: Error): never => {
    throw new HelpdeskError("configuration", `${folder} cannot be written: ${cause.message}.`);
  };
  let received = 0;
  for (const file of lacking) {
    const target = join(folder, file.path);
    await mkdir(dirname(target), { recursive: true }).catch(unwritable);
    const url = `${hub.replace(/\/+$/, "")}/${model.name}/resolve/${model.commit}/${file.path}`;
    const patienceMs = received === 0 ? firstAnswerMs : LONGEST_SILENCE_MS;
    const content = await fetchFile(url, file, patienceMs, (bytes) =>
      onProgress((received += bytes), total),
    ).catch((error: Error) => {
      const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
      throw new HelpdeskError(
        "unavailable",
        `${file.path} could not be fetched from ${new URL(hub).origin}: ${message || code}.`,
      );
    });
    await writeWhole(target, content).catch(unwritable);
  }
}

async function fetchFile(
  url: string,
  file: ModelFile,
  patienceMs: number,
  onBytes: (bytes: number) => void,
): Promise<Buffer> {
  const controller = new AbortController();
  const giveUp = (): void => controller.abort(new Error("it did not answer in time"));
  let timer = setTimeout(giveUp, patienceMs);
  try {
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok) throw new Error(`it answered with status ${response.status}`);
    clearTimeout(timer);
    timer = setTimeout(giveUp, LONGEST_SILENCE_MS);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      chunks.push(chunk);
      if ((size += chunk.length) > file.bytes) break;
      onBytes(chunk.length);
    }
    const content = Buffer.concat(chunks);
    if (!isIntact(content, file)) throw new Error("what it sent does not have the pinned SHA-256");
    return content;
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

/** A reader, or a second download, sees all of the file or none of it. */
async function writeWhole(target: string, content: Buffer): Promise<void> {
  await removeAbandoned(dirname(target));
  const partial = `${target}.${randomUUID()}${PARTIAL}`;
  try {
    await writeFile(partial, content, { flush: true });
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    const found = name.endsWith(PARTIAL) && (await stat(path).catch(() => undefined));
    if (found && Date.now() - found.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
  }
}
