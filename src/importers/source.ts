import { BadFile, quoted } from "./findings.js";
import type { Job, SourceFile } from "./job.js";
import { MB } from "./limits.js";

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
