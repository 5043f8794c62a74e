import { BadRow } from "./findings.js";

/** Text, or a workbook's number in the digits that it was saved with. Its dates become ISO text. */
export type Cell = string | { number: string; countsFrom1904?: true };

export interface Sheet {
  /** A CSV file's one sheet has none. */
  name?: string;
  rows: Cell[][];
}

// Longer than any value that is accepted, and short enough for every pattern to be quick.
const KEPT_CHARACTERS = 500;
const DAYS_FROM_1900_TO_1904 = 1462;
const IS_CLEAN = /^(?:[!-<>-~]+(?: [!-~]+)*)?$/;

/** One line in composed Unicode, without the `="007"` that protects zeros from a spreadsheet. */
export function cleanText(text: string): string {
  if (text.length <= KEPT_CHARACTERS && IS_CLEAN.test(text)) return text;
  return text
    .trim()
    .slice(0, KEPT_CHARACTERS)
    .normalize("NFC")
    .replace(/[\s\p{Cc}\u200b\u200e\u200f\u202a-\u202e]+/gu, " ")
    .trim()
    .replace(/^="(.*)"$/, "$1");
}

export function textOf(cell: Cell | undefined): string {
  return typeof cell === "object" ? cell.number : (cell ?? "");
}

/** As `textOf`, but a date's serial number counts from 1900 whatever its workbook counts from. */
export function dateTextOf(cell: Cell): string {
  const needsShift =
    typeof cell === "object" && cell.countsFrom1904 && /^\d{5}\b/.test(cell.number);
  return needsShift ? String(Number(cell.number) + DAYS_FROM_1900_TO_1904) : textOf(cell);
}

/** Stands in for a formula that was saved without being worked out. */
export const NO_RESULT = "#FORMULA!";

/** Refuses the row if the cell is #REF!, #N/A or the like. */
export function assertNoError(cell: Cell, title: string): void {
  if (cell === NO_RESULT) {
    throw new BadRow(
      `"${title}" holds a formula that was saved without its result. Open the workbook in a spreadsheet, recalculate it and save it.`,
    );
  }
  if (typeof cell === "string" && /^#(N\/A|[A-Z/0]+[!?])$/.test(cell))
    throw new BadRow(`"${title}" holds the spreadsheet error ${cell}.`);
}

/** What people and exports write for "nothing here". It is not zero. */
export function isBlank(cell: Cell | undefined): boolean {
  return !cell || (typeof cell === "string" && /^(?:[-–—]+|n\/a|null|none|nil)$/i.test(cell));
}

/** Lower-case words without accents or punctuation, for comparing what people type. */
export function wordsOf(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}#%]+/gu, " ")
    .trim();
}

/** A pattern that finds any of some comma-separated words or phrases in `wordsOf` a text. */
export function anyOf(phrases: string): RegExp {
  return new RegExp(`(?:^| )(?:${phrases.trim().split(/,\s+/).join("|")})(?: |$)`);
}

/** As `wordsOf`, where spaces do not count either. */
export const keyOf = (text: string): string => wordsOf(text).replaceAll(" ", "");
