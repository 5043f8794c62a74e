import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import { importFile, type ImportKind, type ImportOptions } from "../../src/app/imports/index.js";
import { importedEnv } from "../support/company.js";

export const sample = (name: string) => readFileSync(`test/fixtures/exports/${name}`);

export const workbook = (sheets: Record<string, unknown[][]>) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

/** A company that holds the given files of examples/company. */
export async function company(kinds: ImportKind[] = ["employees"]) {
  const core = await openRealCore(loadConfig({ env: await importedEnv({}, kinds) }));
  onTestFinished(() => core.close());
  const load = (kind: ImportKind, content: string | Buffer, options: ImportOptions = {}) =>
    importFile(core, { kind, fileName: "file", bytes: Buffer.from(content), options });
  const rows = (table) => core.database.sql.selectFrom(table).selectAll().execute();
  return {
    core,
    load,
    rows,
    /** Every problem as "row: message"; empty for an accepted file. */
    problems: async (...args: Parameters<typeof load>) =>
      (await load(...args)).problems
        .map(({ row = "file", message }) => `${row}: ${message}`)
        .join("\n"),
    balances: async () =>
      (await rows("balances"))
        .map((b) => `${b.employee_id} ${b.leave_type} ${b.thousandths / 1000} ${b.unit}`)
        .sort(),
    holidays: async () => (await rows("holidays")).map((h) => `${h.date} ${h.name}`).sort(),
    slips: async (id: string) =>
      (await rows("payslips"))
        .filter((slip) => slip.employee_id === id)
        .map((slip) => ({
          ...slip,
          components: JSON.parse(slip.components).map((c) => `${c.kind} ${c.name} ${c.amount}`),
        })),
  };
}
