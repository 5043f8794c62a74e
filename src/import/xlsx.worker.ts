import { parentPort } from "node:worker_threads";
import { unzipSync, zipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { type Cell, cleanText, NO_RESULT } from "./cell.js";
import type { WorkbookReply } from "./sheets.js";

const ERROR_TYPE = /(<(?:\w+:)?c\s[^<>]*?\bt=)"e"/g;
const FORMULA_CELL =
  /<((?:\w+:)?)c(\s[^<>]*)>\s*<\1f(?:\s[^<>]*)?(?:\/>|>[^<]*<\/\1f>)\s*(?:<\1v\s*\/>|<\1v>([^<]*)<\/\1v>)?\s*<\/\1c>/g;
const FROM_1904 = /\bdate1904="(?:1|true)"/;

parentPort?.once("message", async ({ bytes, most }: { bytes: Uint8Array; most: number }) => {
  parentPort?.postMessage(await read(bytes, most).catch(() => "unreadable"));
});

async function read(bytes: Uint8Array, mostBytes: number): Promise<WorkbookReply> {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) =>
      /\.(xml|rels)$/.test(name) && (unpacked += originalSize) <= mostBytes,
  });
  if (unpacked > mostBytes) return "too large";

  // The library reads an error or a missing result as blank, and knows one spelling of the 1904 setting.
  const settings = Buffer.from(parts["xl/workbook.xml"] ?? []).toString();
  const countsFrom1904 = FROM_1904.test(settings);
  const awaitsCalculation = /\bfullCalcOnLoad="(?:1|true)"/.test(settings);
  if (countsFrom1904)
    parts["xl/workbook.xml"] = Buffer.from(settings.replace(FROM_1904, 'date1904="1"'));
  for (const [name, part] of Object.entries(parts)) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
    if (!['t="e"', "<f>", "<f ", ":f>"].some((mark) => xml.includes(mark))) continue;
    const withErrors = xml.toString().replace(ERROR_TYPE, '$1"str"');
    parts[name] = Buffer.from(markMissingResults(withErrors, awaitsCalculation));
  }
  const sheets = await readExcelFile(Buffer.from(zipSync(parts, { level: 0 }).buffer), {
    parseNumber: (number): Cell => (countsFrom1904 ? { number, countsFrom1904 } : { number }),
  });
  return sheets.map(({ sheet, data }) => ({
    name: cleanText(sheet),
    rows: data.map((row) => row.map(toCell)),
  }));
}

/** Libraries that write formulas leave each result out, or save them all as 0. A text one may be empty. */
function markMissingResults(xml: string, awaitsCalculation: boolean): string {
  const areAllZero =
    awaitsCalculation && [...xml.matchAll(FORMULA_CELL)].every(([, , , result]) => result === "0");
  return xml.replace(FORMULA_CELL, (cell, prefix: string, attributes: string, result?: string) => {
    const isText = attributes.includes('t="str"') && /<(\w+:)?v\b/.test(cell);
    if (!areAllZero && (result || isText)) return cell;
    const kept = attributes.replace(/\st="\w+"/, "");
    return `<${prefix}c${kept} t="str"><${prefix}v>${NO_RESULT}</${prefix}v></${prefix}c>`;
  });
}

function toCell(value: unknown): Cell {
  // A time a moment before midnight is a rounding error in the day's serial number.
  if (value instanceof Date) return new Date(value.getTime() + 500).toISOString().slice(0, 10);
  if (value === null) return "";
  return typeof value === "object" ? (value as Cell) : cleanText(String(value));
}
