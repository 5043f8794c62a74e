import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { CsvError, parse } from "csv-parse";
import { withBoundedWorker, type WorkerLimits } from "./bounded-worker.js";
import { cleanText, type Sheet } from "./cell.js";
import { BadFile, quoted } from "./findings.js";
import type { Job, SourceFile } from "./importer.js";
import { LIMITS } from "./table.js";

export type WorkbookReply = Sheet[] | "unreadable" | "too large";

const LARGEST_WORKBOOK_MB = 50;
const SEPARATORS = [",", ";", "\t", "|"];
const CHUNK_BYTES = 64 * 1024;
const LONGEST_LINE = 256 * 1024;
const SHARED_TEXTS = 200_000;

export async function readSheets(job: Job): Promise<Sheet[]> {
  const format = formatOf(job.file);
  if (format === "csv") return [await readCsv(job)];
  if (format === "xlsx") return readWorkbook(job.file.bytes);
  const readers = [...(await job.layouts())].filter(([, one]) =>
    one.otherFormats?.includes(format),
  );
  throw new BadFile(
    `${format.toUpperCase()} is read only for ${readers.map(([kind]) => kind).join(" and ")}. Give ${job.kind} as CSV, TSV or XLSX.`,
  );
}

/** By content, since exports are often misnamed. */
export function formatOf({ bytes }: SourceFile): "xlsx" | "ics" | "json" | "csv" {
  const start = Buffer.from(bytes.subarray(0, 200)).toString().trimStart();
  if (start.startsWith("PK\u0003\u0004")) return "xlsx";
  if (/^BEGIN:VCALENDAR/i.test(start)) return "ics";
  if (/^(\{|\[\s*\{)/.test(start)) return "json";
  if (/^(%PDF|<)/.test(start) || (bytes[0] === 0xd0 && bytes[1] === 0xcf)) {
    throw new BadFile(
      "This is a PDF, a web page, or an old or password-protected workbook. Save it as .xlsx or CSV.",
    );
  }
  return "csv";
}

/** A real workbook's needs grow with its size, so a small hostile one runs out early. */
function limitsFor({ length }: Uint8Array): WorkerLimits {
  const megabytes = Math.min(1024, 256 + Math.ceil(length / 10_000));
  return { megabytes, seconds: megabytes / 8 };
}

export async function readWorkbook(bytes: Uint8Array, limits = limitsFor(bytes)): Promise<Sheet[]> {
  assertSize(bytes, LARGEST_WORKBOOK_MB);
  const answer = await withBoundedWorker("xlsx", limits, (ask) =>
    ask<WorkbookReply>({ bytes, most: limits.megabytes * 2 ** 20 }),
  );
  const reply = "reply" in answer ? answer.reply : "too large";
  if (Array.isArray(reply)) return reply;
  throw new BadFile(
    reply === "too large"
      ? "The workbook unpacks to more than can be read. Save the sheet as CSV."
      : "The file is damaged, or is not an .xlsx workbook.",
  );
}

async function readCsv(job: Job): Promise<Sheet> {
  const bytes = Buffer.from(textOfFile(job));
  const delimiter = separatorOf(bytes.subarray(0, CHUNK_BYTES).toString());
  assertWithinLimits(bytes, delimiter);
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
  });
  const share = textSharer();
  const rows: string[][] = [];
  try {
    for await (const record of Readable.from(chunksOf(bytes, job)).pipe(parser)) {
      rows.push((record as string[]).map(share));
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message quotes the row, which may hold a bank account.
    throw new BadFile(`A quotation mark in row ${parser.info.records + 1} is never closed.`);
  }
  return { rows };
}

/** The separator that cuts some line, the header, into the most words. */
function separatorOf(start: string): string {
  const lines = start.split(/[\r\n]+/, 50).map((line) => line.replace(/"[^"]*"/g, "x"));
  const labels = SEPARATORS.map((separator) =>
    Math.max(
      ...lines.map((line) => line.split(separator).filter((cell) => /\p{L}/u.test(cell)).length),
    ),
  );
  return SEPARATORS[labels.indexOf(Math.max(...labels))] ?? ",";
}

/** Counting bytes takes a fraction of the time that parsing them does. */
function assertWithinLimits(bytes: Buffer, delimiter: string): void {
  const separator = delimiter.charCodeAt(0);
  let [lines, cells, lineStart] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === separator) cells++;
    else if (byte === 10 || (byte === 13 && bytes[at + 1] !== 10))
      [lines, lineStart] = [lines + 1, at];
    if (lines > LIMITS.rows || cells > LIMITS.cells) {
      throw new BadFile(
        `The limit is ${LIMITS.rows} rows and ${LIMITS.cells} cells. Split the file.`,
      );
    }
    if (at - lineStart > LONGEST_LINE)
      throw new BadFile(`Line ${lines + 1} is too long for a table.`);
  }
}

async function* chunksOf(bytes: Buffer, job: Job): AsyncGenerator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    job.progress({ stage: "reading", done: at / bytes.length });
    yield bytes.subarray(at, at + CHUNK_BYTES);
    await setImmediate();
  }
}

/** Ids, dates and amounts repeat down a file, so each is cleaned and held in memory once. */
function textSharer(): (raw: string) => string {
  const known = new Map<string, string>();
  return (raw) => {
    let text = known.get(raw);
    if (text === undefined) {
      text = cleanText(raw);
      if (known.size < SHARED_TEXTS) known.set(raw, text);
    }
    return text;
  };
}

export function assertSize({ length }: Uint8Array, megabytes: number): void {
  if (length <= megabytes * 2 ** 20) return;
  throw new BadFile(`The file is over the limit of ${megabytes} MB. Split it.`);
}

export function textOfFile({ file, options: { encoding } }: Job): string {
  try {
    return new TextDecoder(encoding || "utf-8", { fatal: true }).decode(file.bytes);
  } catch {
    throw new BadFile(
      `The file's encoding is not ${quoted(encoding || "UTF-8")}. Save it as "CSV UTF-8", or name its encoding, such as --encoding windows-1252 or --encoding utf-16.`,
    );
  }
}
