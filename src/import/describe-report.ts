import { describePerson, nameOfPlace } from "./findings.js";
import type { ImportList, ImportReport } from "./report.js";

const PRINTED_OF_A_LIST = 25;

/** The report as lines for a terminal. */
export function describeReport(report: ImportReport): string {
  const { kind, fileName, mapping, ignored, lists, notes, problems, counts } = report;
  const width = Math.max(0, ...mapping.map(({ column }) => column.length));
  const outcome = report.ok
    ? `${report.written ? "Imported" : "Dry run: would import"} ${kind} from ${fileName}: ` +
      `${counts.added} added, ${counts.updated} updated, ${counts.unchanged} unchanged` +
      `${counts.removed > 0 ? `, ${counts.removed} removed` : ""}.`
    : `${fileName} was refused, and nothing was imported.`;
  return [
    ...mapping.map(({ column, field }) => `  ${column.padEnd(width)}  → ${field}`),
    ...(ignored.length > 0 ? [`Ignored columns: ${ignored.join(", ")}.`] : []),
    ...lists.flatMap(describeList),
    ...notes.slice(lists.length),
    ...problems.map((problem) =>
      [nameOfPlace(problem), problem.message].filter(Boolean).join(": "),
    ),
    outcome,
  ].join("\n");
}

function describeList({ heading, people }: ImportList): string[] {
  const more = people.length - PRINTED_OF_A_LIST;
  return [
    `${heading}: ${people.length}`,
    ...people.slice(0, PRINTED_OF_A_LIST).map((person) => `  ${describePerson(person)}`),
    ...(more > 0 ? [`  and ${more} more, whom --json lists`] : []),
  ];
}
