import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { auditStore } from "../../db/audit.js";
import type {
  ImportKind,
  ImportOptions,
  ImportProgress,
  ImportReport,
} from "../../import/report.js";
import type { Config } from "../config.js";
import type { Core } from "../core.js";

export { IMPORT_KINDS } from "../../import/report.js";
export type { ImportKind, ImportOptions, ImportProgress, ImportReport };

export interface ImportRequest {
  kind: ImportKind;
  fileName: string;
  bytes: Uint8Array;
  options?: ImportOptions;
  /** The employee who uploaded it. An upload may not change how anyone signs in. */
  by?: string;
  onProgress?: (progress: ImportProgress) => void;
}

/** Imports a file whole or not at all, into the core of `openRealCore`. A refusal is a report. */
export async function importFile(core: Core, request: ImportRequest): Promise<ImportReport> {
  if (core.demo) throw new Error("Imports go to the company's own data, never to the demo.");
  const { kind, fileName, bytes, options = {}, by, onProgress = () => {} } = request;
  const { runImport } = await import("../../import/run-import.js");
  const record = auditOfImport(core, kind, by);
  return runImport({
    kind,
    file: { name: fileName, bytes },
    options,
    database: core.database,
    company: core.config.settings.company,
    now: core.config.clock(),
    upload: by === undefined ? undefined : core.config.settings.confidential,
    progress: onProgress,
    record: ({ ok, counts, problems }) =>
      record(ok, { file: fileName, ...(ok ? counts : { problems: problems.length }) }),
  });
}

/** Starts an import's audit record, and gives the function that saves it. */
export function auditOfImport(
  core: Core,
  kind: ImportKind | "policies",
  by = "operator",
): (ok: boolean, facts: Record<string, string | number>) => Promise<void> {
  const started = new Date();
  return (ok, facts) =>
    auditStore(core.database).save({
      id: randomUUID(),
      at: started.toISOString(),
      userId: by,
      tool: `import_${kind}`,
      args: facts,
      outcome: ok ? "ok" : "rejected",
      durationMs: Date.now() - started.getTime(),
      requestId: null,
      confidential: false,
    });
}

/**
 * Runs `work` with the configuration of an empty company that is thrown away afterwards. It is where
 * a file is checked before there is a company: it may hold real people, so it must not touch the demo.
 */
export async function withScratchCompany<T>(
  config: Config,
  work: (scratch: Config) => Promise<T>,
): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), "hrdesk-preview-"));
  try {
    return await work({ ...config, home, databaseUrl: undefined });
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
