import type { PolicyReport } from "./import-batch.js";

/** The report as lines for a terminal. */
export function describePolicyReport(report: PolicyReport): string {
  const { added, updated, unchanged, removed, skipped, othersKept } = report;
  const audience = report.country ?? "everyone";
  const lines = [
    `${report.dryRun ? "Would import" : "Imported"} ${count(report.documents, "document")} (${count(report.passages, "passage")}) for ${audience}: ` +
      `${added.length} added, ${updated.length} updated, ${unchanged.length} unchanged, ${removed.length} removed.`,
    ...report.notes,
    ...removed.map((source) => `  removed ${source}`),
    ...skipped.map(({ source, reason }) => `  skipped ${source}: ${reason}`),
  ];
  if (othersKept > 0) {
    lines.push(
      `Kept ${count(othersKept, "other document")} for ${audience}. --replace removes them.`,
    );
  }
  return lines.join("\n");
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
