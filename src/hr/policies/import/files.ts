import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { HelpdeskError } from "../../../common/errors.js";
import { FORMATS, isReadable } from "./formats.js";
import { locationOfUpload } from "./namesakes.js";

export interface PolicyFile {
  source: string;
  location: string;
  size: number;
  read(): Promise<Uint8Array>;
}

export interface Skipped {
  source: string;
  reason: string;
}

/** What one import is given. */
export interface Batch {
  origin: string;
  files: PolicyFile[];
  skipped: Skipped[];
}

const MOST_ENTRIES = 20_000;
const OTHER_FORMAT = `not ${FORMATS}`;
const HIDDEN = /^(\.|~\$|__MACOSX$|node_modules$)/;
const REPOSITORY_FILE =
  /^((un)?licen[cs]e(-(mit|apache|cc).*)?|copying|copyright|source|changelog|contributing|contributors|authors)\.(md|txt)$/i;

/** The file at `path`, or the policy files anywhere inside the folder. */
export async function batchAt(path: string): Promise<Batch> {
  try {
    const origin = await realpath(path);
    if (!(await stat(origin)).isDirectory()) return single(await fileAt(origin, basename(path)));
    const batch: Batch = { origin, files: [], skipped: [] };
    await gather(batch, "");
    return batch;
  } catch (cause) {
    const { code, path: failed } = cause as NodeJS.ErrnoException;
    if (cause instanceof HelpdeskError) throw cause;
    const problem =
      code === "ENOENT"
        ? `There is no file or folder at ${path}.`
        : `${failed} cannot be read (${code}).`;
    throw new HelpdeskError("invalid_input", problem, { cause });
  }
}

export function batchOfUpload(name: string, bytes: Uint8Array): Batch {
  const source = name.replace(/^.*[/\\]|\p{Cc}/gu, "");
  return single({
    source,
    location: locationOfUpload(source),
    size: bytes.length,
    read: async () => bytes,
  });
}

function single(file: PolicyFile): Batch {
  if (!isReadable(file.source))
    throw new HelpdeskError("invalid_input", `${file.source} is ${OTHER_FORMAT}.`);
  return { origin: file.location, files: [file], skipped: [] };
}

async function fileAt(location: string, source: string): Promise<PolicyFile> {
  return { source, location, size: (await stat(location)).size, read: () => readFile(location) };
}

async function gather(batch: Batch, folder: string): Promise<void> {
  const entries = await readdir(join(batch.origin, folder), { withFileTypes: true });
  for (const entry of entries.filter(({ name }) => !HIDDEN.test(name))) {
    const source = folder + entry.name;
    const skip = (reason: string): void => void batch.skipped.push({ source, reason });
    if (entry.name === "_drafts") skip("a folder of drafts");
    else if (entry.isDirectory()) await gather(batch, `${source}/`);
    // A link could lead to anything on the machine, and every employee can read what is imported.
    else if (!entry.isFile()) skip("a link or a special file");
    else if (!isReadable(entry.name)) skip(OTHER_FORMAT);
    else if (REPOSITORY_FILE.test(entry.name)) skip("a licence or repository file");
    else batch.files.push(await fileAt(join(batch.origin, source), source));
    if (batch.files.length + batch.skipped.length > MOST_ENTRIES) {
      throw new HelpdeskError(
        "invalid_input",
        `${batch.origin} holds more than ${MOST_ENTRIES} files. Name the handbook's own folder.`,
      );
    }
  }
}
