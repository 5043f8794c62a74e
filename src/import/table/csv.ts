import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { CsvError, parse } from "csv-parse";
import { BadFile } from "../findings.js";
import { type Job, textOfFile } from "../job.js";
import { LIMITS } from "../report.js";
import { cleanText, type Sheet } from "./cell.js";

const SEPARATORS = [",", ";", "\t", "|"];
const CHUNK_BYTES = 64 * 1024;
const LONGEST_LINE = 256 * 1024;
const SHARED_TEXTS = 200_000;

export async function readCsv(job: Job): Promise<Sheet> {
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

/** Ids, dates and salaries repeat down a file, so each is cleaned and held in memory once. */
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
