import { parentPort } from "node:worker_threads";
import { unzipSync, zipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { MB } from "../limits.js";
import { type Cell, cleanText } from "./cell.js";
import type { WorkbookReply } from "./xlsx.js";

const ERROR_TYPE = /(<(?:\w+:)?c\s[^<>]*?\bt=)"e"/g;
const FROM_1904 = /\bdate1904="(?:1|true)"/;

parentPort?.once(
  "message",
  async ({ bytes, megabytes }: { bytes: Uint8Array; megabytes: number }) => {
    parentPort?.postMessage(await read(bytes, megabytes * MB).catch(() => "unreadable"));
  },
);

async function read(bytes: Uint8Array, mostBytes: number): Promise<WorkbookReply> {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) =>
      /\.(xml|rels)$/.test(name) && (unpacked += originalSize) <= mostBytes,
  });
  if (unpacked > mostBytes) return "too large";

  // The library reads an error cell as blank, and knows only one spelling of the 1904 setting.
  let countsFrom1904 = false;
  for (const [name, part] of Object.entries(parts)) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
    if (name.endsWith("workbook.xml") && FROM_1904.test(xml.toString())) {
      countsFrom1904 = true;
      parts[name] = Buffer.from(xml.toString().replace(FROM_1904, 'date1904="1"'));
    } else if (xml.includes('t="e"')) {
      parts[name] = Buffer.from(xml.toString().replace(ERROR_TYPE, '$1"str"'));
    }
  }
  const sheets = await readExcelFile(Buffer.from(zipSync(parts, { level: 0 }).buffer), {
    parseNumber: (number): Cell => (countsFrom1904 ? { number, countsFrom1904 } : { number }),
  });
  return sheets.map(({ sheet, data }) => ({
    name: cleanText(sheet),
    rows: data.map((row) => row.map(toCell)),
  }));
}

function toCell(value: unknown): Cell {
  // A time a moment before midnight is a rounding error in the day's serial number.
  if (value instanceof Date) return new Date(value.getTime() + 500).toISOString().slice(0, 10);
  if (value === null) return "";
  return typeof value === "object" ? (value as Cell) : cleanText(String(value));
}
