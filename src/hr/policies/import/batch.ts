import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { withBoundedWorker } from "../../../import/bounded-worker.js";
import { BadFile } from "../../../import/findings.js";
import type { SourceFile } from "../../../import/importer.js";
import type { ImportedDocument, Passage } from "../policy.js";
import { FORMATS, isReadable } from "./formats.js";

interface PolicyFile {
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

interface Content {
  passages: Passage[];
  isDraft?: boolean;
}

export type Parsed = Content | { problem: string };

/** How the location of an uploaded file starts. */
export const UPLOAD = "upload:";
const LARGEST_FILE_MB = 50;
const MOST_PASSAGES = 20_000;
const PARSER_LIMITS = { seconds: 60, megabytes: 1024 };
const MOST_ENTRIES = 20_000;
const OTHER_FORMAT = `not ${FORMATS}`;
const HIDDEN = /^(\.|~\$|__MACOSX$|node_modules$)/;
const REPOSITORY_FILE =
  /^((un)?licen[cs]e(-(mit|apache|cc).*)?|copying|copyright|source|changelog|contributing|contributors|authors)\.(md|txt)$/i;

/** An upload, the file at a path, or the policy files anywhere inside a folder. */
export async function batchOf(given: string | SourceFile): Promise<Batch> {
  if (typeof given !== "string") return batchOfUpload(given.name, given.bytes);
  try {
    const origin = await realpath(given);
    if (!(await stat(origin)).isDirectory()) return single(await fileAt(origin, basename(given)));
    const batch: Batch = { origin, files: [], skipped: [] };
    await gather(batch, "");
    return batch;
  } catch (cause) {
    const { code, path } = cause as NodeJS.ErrnoException;
    if (cause instanceof BadFile) throw cause;
    const problem =
      code === "ENOENT"
        ? `There is no file or folder at ${given}.`
        : `${path} cannot be read (${code}).`;
    throw new BadFile(problem, { cause });
  }
}

export function batchOfUpload(name: string, bytes: Uint8Array): Batch {
  const source = name.replace(/^.*[/\\]|\p{Cc}/gu, "");
  return single({ source, location: UPLOAD + source, size: bytes.length, read: async () => bytes });
}

function single(file: PolicyFile): Batch {
  if (!isReadable(file.source)) throw new BadFile(`${file.source} is ${OTHER_FORMAT}.`);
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
      throw new BadFile(
        `${batch.origin} holds more than ${MOST_ENTRIES} files. Name the handbook's own folder.`,
      );
    }
  }
}

export async function readBatch(
  { origin, files, skipped }: Batch,
  country: string | null,
): Promise<{ documents: ImportedDocument[]; skipped: Skipped[] }> {
  const large = files.find(({ size }) => size > LARGEST_FILE_MB * 2 ** 20);
  if (large) refuse(`${large.source} is larger than ${LARGEST_FILE_MB} MB.`);
  const parsed = await parseInWorker(files);
  if (parsed.flatMap(({ passages }) => passages).length > MOST_PASSAGES)
    refuse(`That is more than ${MOST_PASSAGES} passages of text.`);
  const documents: ImportedDocument[] = [];
  const empty: Skipped[] = [];
  for (const [index, { source, location }] of files.entries()) {
    const { passages, isDraft } = parsed[index]!;
    if (passages.length > 0) documents.push({ source, location, origin, country, passages });
    else empty.push({ source, reason: isDraft ? "marked as a draft" : whyEmpty(source) });
  }
  if (documents.length > 0) return { documents, skipped: [...skipped, ...empty] };
  const draft = files.find((_, index) => parsed[index]?.isDraft);
  refuse(
    draft
      ? `${draft.source} is marked as a draft, or as not published, in its front matter.`
      : `Found no policy text. Policies are read from ${FORMATS}; a scanned PDF needs OCR first.`,
  );
}

function whyEmpty(source: string): string {
  return /\.pdf$/i.test(source) ? "no text: a scan needs OCR first" : "no text";
}

function refuse(cause: string): never {
  throw new BadFile(`${cause} Nothing was imported.`);
}

/**
 * The passages of each file. The parsers cannot be interrupted, so they run in a thread that can.
 * Throws for the first file that cannot be read.
 */
export function parseInWorker(files: PolicyFile[], limits = PARSER_LIMITS): Promise<Content[]> {
  const excesses = {
    seconds: `takes more than ${limits.seconds} s to read. Split it`,
    megabytes: `needs more than ${limits.megabytes} MB of memory to read. Split it`,
  };
  return withBoundedWorker("parse-policy", limits, async (ask) => {
    const all: Content[] = [];
    for (const file of files) {
      const answer = await ask<Parsed>({ name: file.source, bytes: await file.read() });
      const parsed = "reply" in answer ? answer.reply : { problem: excesses[answer.exceeded] };
      if ("problem" in parsed) refuse(`${file.source} ${parsed.problem}.`);
      all.push(parsed);
    }
    return all;
  });
}
