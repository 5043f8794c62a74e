import { HelpdeskError } from "../../../common/errors.js";
import type { ImportedDocument } from "../policy.js";
import type { Batch, Skipped } from "./files.js";
import { FORMATS } from "./formats.js";
import { parseInWorker } from "./parse-in-worker.js";

const LARGEST_FILE_MB = 50;
const MOST_PASSAGES = 20_000;

export async function readBatch(
  { origin, files, skipped }: Batch,
  country: string | null,
): Promise<{ documents: ImportedDocument[]; skipped: Skipped[] }> {
  const large = files.find(({ size }) => size > LARGEST_FILE_MB * 2 ** 20);
  if (large) refuse(`${large.source} is larger than ${LARGEST_FILE_MB} MB.`);
  const parsed = await parseInWorker(files);
  if (parsed.flatMap(({ passages }) => passages).length > MOST_PASSAGES)
    refuse(`That is more than ${MOST_PASSAGES} passages of text.`);
  const all = files.map(({ source, location }, index) => ({
    source,
    location,
    origin,
    country,
    passages: parsed[index]!.passages,
  }));
  const documents = all.filter(({ passages }) => passages.length > 0);
  const drafts = new Set(files.filter((_, at) => parsed[at]?.isDraft).map(({ source }) => source));
  if (documents.length === 0 && drafts.size > 0)
    refuse(`${[...drafts][0]} is marked as a draft, or as not published, in its front matter.`);
  if (documents.length === 0) {
    refuse(
      `Found no policy text. Policies are read from ${FORMATS}; a scanned PDF needs OCR first.`,
    );
  }
  const empty = all
    .filter(({ passages }) => passages.length === 0)
    .map(({ source }) => ({
      source,
      reason: drafts.has(source) ? "marked as a draft" : whyEmpty(source),
    }));
  return { documents, skipped: [...skipped, ...empty] };
}

function whyEmpty(source: string): string {
  return /\.pdf$/i.test(source) ? "no text: a scan needs OCR first" : "no text";
}

function refuse(cause: string): never {
  throw new HelpdeskError("invalid_input", `${cause} Nothing was imported.`);
}
