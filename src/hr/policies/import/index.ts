import type { Database } from "../../../db/database.js";
import { batchAt, batchOfUpload } from "./files.js";
import { importBatch, type PolicyImportOptions, type PolicyReport } from "./import-batch.js";

export { describePolicyReport } from "./describe-report.js";
export type { PolicyImportOptions, PolicyReport };

/** Imports a file or a folder, whole or not at all. Throws `HelpdeskError`. */
export async function importPolicies(
  { database }: { database: Database },
  path: string,
  options: PolicyImportOptions = {},
): Promise<PolicyReport> {
  return importBatch(database, await batchAt(path), options);
}

/** Imports one uploaded file, whose name gives its format. Throws `HelpdeskError`. */
export async function importPolicyBytes(
  { database }: { database: Database },
  file: { name: string; bytes: Uint8Array },
  options: PolicyImportOptions = {},
): Promise<PolicyReport> {
  return importBatch(database, batchOfUpload(file.name, file.bytes), options);
}
