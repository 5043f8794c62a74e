import { nameOfPlace } from "./findings.js";
import type { ImportReport } from "./report.js";

/** The report as lines for a terminal. */
export function describeReport(report: ImportReport): string {
  const { kind, fileName, mapping, ignored, notes, problems, counts } = report;
  const width = Math.max(0, ...mapping.map(({ column }) => column.length));
  const outcome = report.ok
    ? `${report.written ? "Imported" : "Dry run: would import"} ${kind} from ${fileName}: ` +
      `${counts.added} added, ${counts.updated} updated, ${counts.unchanged} unchanged` +
      `${counts.removed > 0 ? `, ${counts.removed} removed` : ""}.`
    : `${fileName} was refused, and nothing was imported.`;
  return [
    ...mapping.map(({ column, field }) => `  ${column.padEnd(width)}  → ${field}`),
    ...(ignored.length > 0 ? [`Ignored columns: ${ignored.join(", ")}.`] : []),
    ...notes,
    ...problems.map((problem) =>
      [nameOfPlace(problem), problem.message].filter(Boolean).join(": "),
    ),
    outcome,
  ].join("\n");
}
