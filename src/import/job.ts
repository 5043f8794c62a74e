import { setImmediate } from "node:timers/promises";
import { cleanText } from "./cell.js";
import { countryCode, currencyCode } from "./codes.js";
import { type DateOrder, parseYear } from "./dates.js";
import { BadFile, type Findings, type Place, quoted } from "./findings.js";
import type { ImportRequest, SourceFile } from "./importer.js";
import type { DecimalMark } from "./numbers.js";
import type { ImportOptions } from "./report.js";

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

export interface Options extends ImportOptions {
  year: number | undefined;
  dateOrder: DateOrder | undefined;
  decimal: DecimalMark | undefined;
  samePerson: string[];
}

export function checkOptions(given: ImportOptions): Options {
  return {
    ...given,
    samePerson: (given.samePerson ?? []).flatMap((ids) => ids.split(",").map(cleanText)),
    calendar: cleanText(given.calendar ?? "") || undefined,
    year: flag("--year", given.year, parseYear, "a year such as 2027"),
    currency: flag("--currency", given.currency, currencyCode, "an ISO code such as INR"),
    country: flag("--country", given.country, countryCode, "a country such as IN or India"),
    dateOrder: flag("--date-order", given.dateOrder, dateOrder, "dmy or mdy"),
    decimal: flag("--decimal", given.decimal, decimalMark, "point or comma"),
  };
}

function flag<T>(
  name: string,
  value: string | number | undefined,
  read: (text: string) => T | undefined,
  expected: string,
): T | undefined {
  const text = String(value ?? "").trim();
  if (!text) return undefined;
  const result = read(text);
  if (result === undefined) throw new BadFile(`${name} takes ${expected}, not ${quoted(text)}.`);
  return result;
}

function dateOrder(text: string): DateOrder | undefined {
  if (/^(dmy|day-?first|dd?\Wmm?\Wy+)$/i.test(text)) return "dmy";
  return /^(mdy|month-?first|mm?\Wdd?\Wy+)$/i.test(text) ? "mdy" : undefined;
}

function decimalMark(text: string): DecimalMark | undefined {
  if (/^(point|dot|\.)$/i.test(text)) return ".";
  return /^(comma|,)$/i.test(text) ? "," : undefined;
}
