import type { PolicyReport } from "../../hr/policies/import/index.js";
import type { ImportReport } from "../../import/report.js";
import { counted } from "../lib/format.js";
import { request } from "../lib/http.js";

export type Kind = "employees" | "balances" | "payslips" | "holidays" | "policies";

export interface Upload {
  kind: Kind;
  file: File;
  options: Record<string, string>;
}

export type Findings = Omit<ImportReport, "kind" | "fileName">;

// The server stops reading at its limit, which a browser reports only as a broken connection.
export const MOST_MB = 50;

export async function send({ kind, file, options }: Upload, dryRun: boolean): Promise<Findings> {
  if (file.size > MOST_MB * 1024 * 1024)
    throw new Error(`The file is over ${MOST_MB} MB. Split it, or load it with hrdesk import.`);
  const body = await file.arrayBuffer().catch(() => {
    throw new Error("The file has changed or moved since you chose it. Choose it again.");
  });
  const query = new URLSearchParams({ ...options, kind, name: file.name, dryRun: String(dryRun) });
  const report = await request<ImportReport | PolicyReport>(`/api/import?${query}`, {
    method: "POST",
    body,
  });
  return "passages" in report ? toFindings(report) : report;
}

function toFindings(report: PolicyReport): Findings {
  const { added, updated, unchanged, removed, country } = report;
  return {
    ok: true,
    written: !report.dryRun,
    mapping: [],
    ignored: [],
    problems: [],
    lists: [],
    notes: [
      `${counted(report.passages, "passage")}, for ${country ? `employees in ${country}` : "everyone"}.`,
      ...report.notes,
      ...removed.map((source) => `Removes ${source}.`),
      ...report.skipped.map(({ source, reason }) => `Skipped ${source}: ${reason}`),
    ],
    counts: {
      added: added.length,
      updated: updated.length,
      unchanged: unchanged.length,
      removed: removed.length,
    },
  };
}

export function withSamePeople(upload: Upload, ids: string[]): Upload {
  const samePerson = [upload.options.samePerson ?? [], ids].flat().join("\n");
  return { ...upload, options: { ...upload.options, samePerson } };
}
