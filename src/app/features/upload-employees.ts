import type { Core } from "../core.js";
import { importFile, type ImportReport, type ImportRequest } from "./imports.js";

class Undone extends Error {
  constructor(readonly report: ImportReport) {
    super("The import was rolled back.");
  }
}

/**
 * `importFile` for an employees file from HR, which may not give a stored person a new email: with
 * one that they control, HR could sign in as that person and read their chats and cases. What is
 * not written leaves no audit record.
 */
export async function uploadEmployees(core: Core, request: ImportRequest): Promise<ImportReport> {
  async function emails(): Promise<Map<string, string | null>> {
    const rows = await core.database.sql.selectFrom("employees").select(["id", "email"]).execute();
    return new Map(rows.map(({ id, email }) => [id, email]));
  }

  // Only an import shows what it changes, so a check is one that is rolled back.
  async function attempt(): Promise<ImportReport> {
    await core.database.lock("import");
    const before = await emails();
    const options = { ...request.options, dryRun: false };
    const report = await importFile(core, { ...request, options });
    const moved = [...(await emails())]
      .filter(([id, email]) => email && before.has(id) && before.get(id) !== email)
      .map(([id]) => ({
        message: `This changes the email that employee ${id} signs in with. Only the operator can do that, with hrdesk import.`,
      }));
    const ok = report.ok && moved.length === 0;
    if (ok && !request.options?.dryRun) return report;
    const problems = [...report.problems, ...moved];
    throw new Undone({ ...report, ok, written: false, problems, notes: ok ? report.notes : [] });
  }

  return core.database
    .transaction(attempt)
    .catch((error: unknown) => (error instanceof Undone ? error.report : Promise.reject(error)));
}
