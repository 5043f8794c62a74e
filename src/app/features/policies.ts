import { batchAt, batchOfUpload } from "../../hr/policies/import/files.js";
import {
  importBatch,
  type PolicyImportOptions,
  type PolicyReport,
} from "../../hr/policies/import/import-batch.js";
import { openLibrary, type PolicyLibrary } from "../../hr/policies/library.js";
import { policyStore } from "../../hr/policies/store.js";
import { searchPolicies, type Similarity } from "../../hr/policies/tools.js";
import type { Tool } from "../../pipeline/tool.js";
import type { Core } from "../core.js";
import { semanticScorerOf } from "./embeddings.js";

export { describePolicyReport } from "../../hr/policies/import/describe-report.js";
export type { PolicyImportOptions, PolicyReport };

const libraries = new WeakMap<Core, PolicyLibrary>();

/** The search tool, the offline model and MCP share one. */
export function libraryOf(core: Core): PolicyLibrary {
  const library = libraries.get(core) ?? openLibrary(policyStore(core.database));
  libraries.set(core, library);
  return library;
}

export function policyTools(core: Core): Tool[] {
  const similarity: Similarity = async (texts, question) =>
    (await semanticScorerOf(core))?.(texts, question);
  return [searchPolicies(libraryOf(core), similarity)];
}

/** Imports a file or a folder, whole or not at all. Throws `HelpdeskError`. */
export async function importPolicies(
  core: Core,
  path: string,
  options: PolicyImportOptions = {},
): Promise<PolicyReport> {
  return importBatch(core.database, await batchAt(path), options);
}

/** Imports one uploaded file, whose name gives its format. Throws `HelpdeskError`. */
export async function importPolicyBytes(
  core: Core,
  file: { name: string; bytes: Uint8Array },
  options: PolicyImportOptions = {},
): Promise<PolicyReport> {
  return importBatch(core.database, batchOfUpload(file.name, file.bytes), options);
}
