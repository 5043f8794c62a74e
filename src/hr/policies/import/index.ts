import type { Database } from "../../../db/database.js";
import { countryCode } from "../../../import/codes.js";
import { BadFile } from "../../../import/findings.js";
import type { Importer, ImportRequest } from "../../../import/importer.js";
import type { ImportOptions } from "../../../import/report.js";
import { embedAhead } from "../embed-ahead.js";
import { type Batch, batchOf, readBatch, type Skipped } from "./batch.js";
import {
  type EditionPlan,
  planEdition,
  type SameName,
  saveEdition,
  type Sources,
} from "./edition.js";

/**
 * Without a `country`, or with "all", the policies apply to everyone. `replace` also removes that
 * country's policies that came from anywhere else.
 */
export interface PolicyImportOptions extends ImportOptions {
  sameName?: SameName;
}

/** `added`, `updated`, `unchanged` and `removed` list sources. */
export interface PolicyReport extends Sources, Pick<EditionPlan, "othersKept" | "notes"> {
  kind: "policies";
  country: string | null;
  dryRun: boolean;
  documents: number;
  passages: number;
  skipped: Skipped[];
}

export const importer: Importer<Batch, PolicyReport> = {
  read: batchOf,
  async run(batch, { database, options, audit, isUpload, semantic, progress }) {
    const report = await importBatch(database, batch, options, audit);
    // An upload's sender does not wait for this: the server does it afterwards.
    if (!report.dryRun && !isUpload)
      await embedAhead(database, await semantic(), (done) => progress({ stage: "indexing", done }));
    return report;
  },
  summarize: (report) => ({
    ok: true,
    text: describePolicyReport(report),
    facts: { documents: report.documents },
  }),
};

export async function importBatch(
  database: Database,
  batch: Batch,
  { dryRun = false, replace = false, sameName, ...options }: PolicyImportOptions = {},
  audit?: ImportRequest["audit"],
): Promise<PolicyReport> {
  const given = options.country === undefined ? undefined : toCountry(options.country);
  const country = given ?? null;
  const { documents, skipped } = await readBatch(batch, country);
  const edition = { origin: batch.origin, country: given, documents, replace, sameName };
  const passages = documents.flatMap((document) => document.passages);
  const counts = { documents: documents.length, passages: passages.length };
  const { changes, othersKept, notes } = dryRun
    ? await planEdition(database, edition)
    : await saveEdition(database, edition, () => audit?.(true, { documents: documents.length }));
  return { kind: "policies", country, dryRun, ...counts, ...changes, skipped, othersKept, notes };
}

function toCountry(text: string): string | null {
  const code = text.trim().toLowerCase() === "all" ? null : countryCode(text);
  if (code !== undefined) return code;
  throw new BadFile(`"${text}" is not a country, such as IN, GB or US.`);
}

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
