import { applyChanges, type Changes, importsSoFar } from "../store/imports.js";
import { hasEmployees } from "../store/people.js";
import { planBalances } from "./balances/plan.js";
import { planEmployees } from "./employees/plan.js";
import { BadFile, Findings } from "./findings.js";
import { planHolidays } from "./holidays/plan.js";
import type { Job } from "./job.js";
import { LIMITS } from "./limits.js";
import { checkOptions } from "./options.js";
import { planPayslips } from "./payslips/plan.js";
import type { ImportKind, ImportOptions, ImportReport } from "./report.js";
import { assertSize } from "./source.js";

export interface Import extends Omit<Job, "options" | "findings"> {
  kind: ImportKind;
  options: ImportOptions;
  /** Runs in the transaction that writes the file, or alone for a refused one. Not in a dry run. */
  record(report: ImportReport): Promise<void>;
}

const PLANNERS: Record<ImportKind, (job: Job) => Promise<Changes>> = {
  employees: planEmployees,
  balances: planBalances,
  payslips: planPayslips,
  holidays: planHolidays,
};

/** Checks the whole file first, so that the write lock is held only to write. */
export async function runImport(request: Import): Promise<ImportReport> {
  const { database } = request;
  const importsBefore = await importsSoFar(database);
  const checked = await check(request);
  if (request.options.dryRun) return checked.report;
  return database.transaction(async () => {
    await database.lock("import");
    const isStale = checked.changes && (await importsSoFar(database)) !== importsBefore;
    const { report, changes } = isStale ? await check(request) : checked;
    if (changes)
      await applyChanges(database, changes, (done) => request.progress({ stage: "writing", done }));
    report.written = changes !== undefined;
    await request.record(report);
    return report;
  });
}

/** There are changes only if the file has no problem. */
async function check(request: Import): Promise<{ report: ImportReport; changes?: Changes }> {
  const { kind, file } = request;
  const findings = new Findings();
  const refusals: { message: string }[] = [];
  let changes: Changes | undefined;
  try {
    if (file.bytes.length === 0) throw new BadFile("The file is empty.");
    assertSize(file.bytes.length, LIMITS.fileBytes);
    if ((kind === "balances" || kind === "payslips") && !(await hasEmployees(request.database))) {
      throw new BadFile(`Import employees before their ${kind}.`);
    }
    changes = await PLANNERS[kind]({
      ...request,
      findings,
      options: checkOptions(request.options),
    });
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    refusals.push({ message: error.message });
  }
  const found = findings.summary();
  const problems = [...found.problems, ...refusals];
  const counts = { added: 0, updated: 0, unchanged: 0, removed: 0 };
  const report = {
    kind,
    fileName: file.name,
    ok: false,
    written: false,
    ...found,
    problems,
    counts,
  };
  if (!changes || problems.length > 0) return { report: { ...report, notes: [] } };
  return { report: { ...report, ok: true, counts: changes.counts }, changes };
}
