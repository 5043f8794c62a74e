import { HelpdeskError } from "../../runtime/errors.js";
import type { Database } from "../../store/database.js";
import { exchangeDocuments, readDocuments } from "../../store/policies.js";
import { countryCode } from "../values/country.js";
import type { Batch, Skipped } from "./files.js";
import { type Edition, type Plan, planImport } from "./plan.js";
import { readBatch } from "./read-batch.js";

export interface PolicyImportOptions {
  /** A code or an English name. Without it, or with "all", the policies apply to everyone. */
  country?: string | undefined;
  dryRun?: boolean | undefined;
  /** Also removes that country's policies that came from anywhere else. */
  replace?: boolean | undefined;
}

/** `added`, `updated`, `unchanged` and `removed` list sources. */
export type PolicyReport = Plan["changes"] & {
  kind: "policies";
  country: string | null;
  dryRun: boolean;
  documents: number;
  passages: number;
  skipped: Skipped[];
  othersKept: Plan["othersKept"];
};

export async function importBatch(
  database: Database,
  batch: Batch,
  { dryRun = false, replace = false, ...options }: PolicyImportOptions,
): Promise<PolicyReport> {
  const given = options.country === undefined ? undefined : toCountry(options.country);
  const country = given ?? null;
  const { documents, skipped } = await readBatch(batch, country);
  const edition = { origin: batch.origin, country: given, documents, replace };
  const { changes, othersKept } = await saveEdition(database, edition, dryRun);
  const passages = documents.flatMap((document) => document.passages).length;
  return {
    kind: "policies",
    country,
    dryRun,
    documents: documents.length,
    passages,
    ...changes,
    skipped,
    othersKept,
  };
}

export function saveEdition(database: Database, edition: Edition, dryRun = false): Promise<Plan> {
  return database.transaction(async () => {
    await database.lock("policies");
    const plan = planImport(await readDocuments(database), edition);
    if (!dryRun) await exchangeDocuments(database, plan.outgoing, plan.incoming);
    return plan;
  });
}

function toCountry(text: string): string | null {
  const code = text.trim().toLowerCase() === "all" ? null : countryCode(text);
  if (code !== undefined) return code;
  throw new HelpdeskError("invalid_input", `"${text}" is not a country, such as IN, GB or US.`);
}
