import { dateIn } from "../common/clock.js";
import { HelpdeskError } from "../common/errors.js";
import { planHolidays } from "../hr/calendar/import/plan.js";
import { planBalances } from "../hr/leave/import/plan.js";
import { planPayslips } from "../hr/pay/import/plan.js";
import { planEmployees } from "../hr/people/import/plan.js";
import { hasEmployees } from "../hr/people/store.js";
import { BadFile, Findings } from "./findings.js";
import { assertSize, type Job } from "./job.js";
import { checkOptions } from "./options.js";
import { type ImportKind, type ImportOptions, type ImportReport, LIMITS } from "./report.js";
import { applyChanges, type Changes, importsSoFar } from "./store.js";

export interface Import extends Omit<Job, "options" | "findings" | "todayIn"> {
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

const ATTEMPTS = 10;

/** Checks the whole file outside any transaction, and again if another import got in first. */
export async function runImport(request: Import): Promise<ImportReport> {
  const { database } = request;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const importsBefore = await importsSoFar(database);
    const { report, changes } = await database.patiently(() => check(request));
    if (request.options.dryRun) return report;
    if (!changes) return request.record(report).then(() => report);
    report.written = await database.transaction(
      async () => {
        await database.lock("import");
        if ((await importsSoFar(database)) !== importsBefore) return false;
        await applyChanges(database, changes, (done) =>
          request.progress({ stage: "writing", done }),
        );
        await request.record(report);
        return true;
      },
      { patient: true },
    );
    if (report.written) return report;
  }
  throw new HelpdeskError(
    "busy",
    "Other imports kept changing the records, so nothing was imported. Try again.",
  );
}

/** There are changes only if the file has no problem. */
async function check(request: Import): Promise<{ report: ImportReport; changes?: Changes }> {
  const { kind, file } = request;
  const findings = new Findings();
  const days = new Map<string, string>();
  const todayIn = (zone: string): string =>
    days.get(zone) ?? days.set(zone, dateIn(zone, request.now)).get(zone)!;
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
      todayIn,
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
  if (!changes || problems.length > 0) return { report: { ...report, lists: [], notes: [] } };
  return { report: { ...report, ok: true, counts: changes.counts }, changes };
}
