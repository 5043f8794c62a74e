import { HelpdeskError } from "../../../common/errors.js";
import type { Database } from "../../../db/database.js";
import { countryCode } from "../../../import/values/country.js";
import { exchangeDocuments, policyStore, readDocuments } from "../store.js";
import type { Batch, Skipped } from "./files.js";
import { placeUpload, type SameName } from "./namesakes.js";
import { type Edition, type Plan, planImport } from "./plan.js";
import { readBatch } from "./read-batch.js";

export interface PolicyImportOptions {
  /** A code or an English name. Without it, or with "all", the policies apply to everyone. */
  country?: string | undefined;
  dryRun?: boolean | undefined;
  /** Also removes that country's policies that came from anywhere else. */
  replace?: boolean | undefined;
  /** For an upload. */
  sameName?: SameName | undefined;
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
  /** What an upload does to a stored document of its name. */
  notes: string[];
};

export async function importBatch(
  database: Database,
  batch: Batch,
  { dryRun = false, replace = false, sameName, ...options }: PolicyImportOptions,
): Promise<PolicyReport> {
  const given = options.country === undefined ? undefined : toCountry(options.country);
  const country = given ?? null;
  const { documents, skipped } = await readBatch(batch, country);
  const edition = { origin: batch.origin, country: given, documents, replace };
  const { changes, othersKept, notes } = await saveEdition(database, edition, { dryRun, sameName });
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
    notes,
  };
}

/** Plans first, so that the write lock is held only to write. */
export async function saveEdition(
  database: Database,
  given: Edition,
  { dryRun, sameName }: Pick<PolicyImportOptions, "dryRun" | "sameName"> = {},
): Promise<Plan & { notes: string[] }> {
  const { version } = policyStore(database);
  const plan = async (): Promise<Plan & { notes: string[] }> => {
    const stored = await readDocuments(database);
    const { edition, notes } = placeUpload(stored, given, sameName);
    return { ...planImport(stored, edition), notes };
  };
  const before = await version();
  const planned = await plan();
  if (dryRun) return planned;
  const write = async (): Promise<typeof planned> => {
    await database.lock("policies");
    const current = (await version()) === before ? planned : await plan();
    await exchangeDocuments(database, current.outgoing, current.incoming);
    return current;
  };
  return database.transaction(write, { patient: true });
}

function toCountry(text: string): string | null {
  const code = text.trim().toLowerCase() === "all" ? null : countryCode(text);
  if (code !== undefined) return code;
  throw new HelpdeskError("invalid_input", `"${text}" is not a country, such as IN, GB or US.`);
}
