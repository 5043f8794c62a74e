import { setImmediate } from "node:timers/promises";
import type { Database } from "../db/database.js";
import { BadFile, type Findings, type Place, quoted } from "./findings.js";
import type { Options } from "./options.js";
import { type ImportProgress, MB } from "./report.js";

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

/** What a new person is given when their row lacks it. */
export interface CompanyDefaults {
  country?: string | undefined;
  calendar?: string | undefined;
  timeZone: string;
  workWeek: string;
}

/** One file being checked against the stored records. Checking writes nothing. */
export interface Job {
  readonly file: SourceFile;
  readonly options: Options;
  readonly database: Database;
  readonly company: CompanyDefaults;
  readonly now: Date;
  readonly todayIn: (timeZone: string) => string;
  /** Set when HR sent the file, and not the operator. */
  readonly upload: { handlers: readonly string[] } | undefined;
  readonly findings: Findings;
  progress(progress: ImportProgress): void;
}

const ROWS_PER_TURN = 1000;

/** Reads each row, recording the bad ones, and pauses now and then for timers and signals. */
export async function eachRow<R extends Place>(
  job: Job,
  rows: readonly R[],
  read: (row: R) => void,
): Promise<void> {
  for (const [index, row] of rows.entries()) {
    job.findings.at(row, () => read(row));
    if (index % ROWS_PER_TURN === 0) {
      job.progress({ stage: "checking", done: index / rows.length });
      await setImmediate();
    }
  }
}

export type Format = "xlsx" | "ics" | "json" | "csv";

/** By content, since exports are often misnamed. */
export function formatOf({ bytes }: SourceFile): Format {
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

export function assertSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new BadFile(`The file is over the limit of ${limit / MB} MB. Split it.`);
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
