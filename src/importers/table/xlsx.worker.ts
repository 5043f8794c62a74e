import { parentPort, workerData } from "node:worker_threads";
import readExcelFile from "read-excel-file/node";
import { type Cell, cleanText } from "./cell.js";
import type { WorkbookReply } from "./xlsx.js";

const { bytes, memoryMb } = workerData as { bytes: Uint8Array; memoryMb: number };
const reply = (message: WorkbookReply): void => parentPort?.postMessage(message);

function toCell(value: unknown): Cell {
  // A time a moment before midnight is a rounding error in the day's serial number.
  if (value instanceof Date) return new Date(value.getTime() + 500).toISOString().slice(0, 10);
  if (value === null) return "";
  return typeof value === "object" ? (value as Cell) : cleanText(String(value));
}

// Unzipped bytes lie outside the heap, where the worker's own limit does not see them.
setInterval(() => {
  if (process.memoryUsage().arrayBuffers > memoryMb * 2 ** 20) reply("too large");
}, 20);

try {
  const sheets = await readExcelFile(Buffer.from(bytes), { parseNumber: (number) => ({ number }) });
  reply(
    sheets.map(({ sheet, data }) => ({
      name: cleanText(sheet),
      rows: data.map((row) => row.map(toCell)),
    })),
  );
} catch {
  reply("unreadable");
}
