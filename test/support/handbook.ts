import type { Database } from "../../src/db/database.js";
import { batchOf } from "../../src/hr/policies/import/batch.js";
import {
  importBatch,
  type PolicyImportOptions,
  type PolicyReport,
} from "../../src/hr/policies/import/index.js";
import type { SourceFile } from "../../src/import/importer.js";

export async function importPolicies(
  { database }: { database: Database },
  path: string,
  options?: PolicyImportOptions,
): Promise<PolicyReport> {
  return importBatch(database, await batchOf(path), options);
}

export async function importPolicyBytes(
  { database }: { database: Database },
  file: SourceFile,
  options?: PolicyImportOptions,
): Promise<PolicyReport> {
  return importBatch(database, await batchOf(file), options);
}
