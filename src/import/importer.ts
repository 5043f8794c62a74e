import { setImmediate } from "node:timers/promises";
import type { Database } from "../db/database.js";
import type { SemanticScorer } from "../search/embeddings.js";
import type { DateOrder } from "./dates.js";
import type { Findings, Place } from "./findings.js";
import type { DecimalMark } from "./numbers.js";
import type { ImportOptions, ImportProgress } from "./report.js";
import type { Layout } from "./table.js";

/** Loads one kind of file, whole or not at all. For a spreadsheet, `tableImporter` makes one. */
export interface Importer<Input = unknown, Report extends object = object> {
  /** Set for a table. With it, the other importers can say what a misplaced file looks like. */
  layout?: Layout;
  /** Takes a path or an upload, before any database is opened. Throws `BadFile`. */
  read(source: string | SourceFile): Promise<Input>;
  /** Gives the report that is shown as JSON. A refusal is a report, or a `BadFile`. */
  run(input: Input, request: ImportRequest): Promise<Report>;
  summarize(report: Report): Summary;
}

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

export type Facts = Record<string, string | number>;

/** `text` is for a terminal, and `facts` are for the audit of a dry run. */
export type Summary = { ok: boolean; text: string; facts?: Facts };

/** `Settings` are the sections of hrdesk.json that the importer reads. */
export interface ImportRequest<Settings = unknown> {
  readonly kind: string;
  readonly options: ImportOptions;
  readonly database: Database;
  readonly settings: Settings;
  readonly now: Date;
  /** Someone who is signed in sent the file, and not the operator. */
  readonly isUpload: boolean;
  /** The layout of every kind that has one. */
  layouts(): Promise<Map<string, Layout>>;
  progress(progress: ImportProgress): void;
  /** Undefined when search goes by words alone. */
  semantic(): Promise<SemanticScorer | undefined>;
  /** Call it in the transaction that writes the file, or alone for a refused one. Not in a dry run. */
  audit(ok: boolean, facts: Facts): Promise<void>;
}

/** One file being checked against the stored records. Checking writes nothing. */
export interface Job<Settings = unknown> extends ImportRequest<Settings> {
  readonly file: SourceFile;
  readonly options: Options;
  readonly findings: Findings;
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

export interface Options extends ImportOptions {
  year: number | undefined;
  dateOrder: DateOrder | undefined;
  decimal: DecimalMark | undefined;
  samePerson: string[];
}
