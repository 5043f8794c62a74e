import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { auditStore } from "../../db/audit.js";
import { IMPORTERS } from "../../hr/index.js";
import type { Facts, Importer, ImportRequest, Summary } from "../../import/importer.js";
import type { ImportOptions, ImportProgress } from "../../import/report.js";
import type { Layout } from "../../import/table.js";
import type { AuditRecord } from "../../pipeline/step.js";
import type { Config } from "../config.js";
import { type Core, openRealCore } from "../core.js";

export type ImportKind = keyof typeof IMPORTERS;
export type { ImportOptions };

/** In the order in which a company loads them. Any other kind follows. */
const FIRST_KINDS: ImportKind[] = ["employees", "balances", "payslips", "holidays"];
export const IMPORT_KINDS = [
  ...new Set([...FIRST_KINDS, ...(Object.keys(IMPORTERS) as ImportKind[])]),
];

export interface Import {
  kind: ImportKind;
  fileName: string;
  options?: ImportOptions;
  /** The employee who uploaded it. An upload may not change how anyone signs in. */
  by?: string;
  onProgress?: (progress: ImportProgress) => void;
}

export async function importerOf(kind: ImportKind): Promise<Importer> {
  return (await IMPORTERS[kind]()).importer;
}

/** Imports a file whole or not at all, into the core of `openRealCore`, and gives its report. */
export async function importFile(
  core: Core,
  file: Import & { bytes: Uint8Array },
): Promise<object> {
  const importer = await importerOf(file.kind);
  const input = await importer.read({ name: file.fileName, bytes: file.bytes });
  return importer.run(input, requestOf(core, file));
}

/** Imports the operator's file or folder, and gives its report with the importer's summary. */
export async function importPath(
  config: Config,
  path: string,
  given: Omit<Import, "fileName">,
): Promise<Summary & { report: object }> {
  const importer = await importerOf(given.kind);
  const input = await importer.read(path);
  async function into(company: Config): Promise<object> {
    const core = await openRealCore(company);
    const request = requestOf(core, { ...given, fileName: basename(path) });
    return importer.run(input, request).finally(() => core.close());
  }
  // A dry run before the first import must leave no database behind.
  const isFirst = !config.databaseUrl && !existsSync(join(config.home, "hrdesk.sqlite"));
  const report = await (isFirst && given.options?.dryRun
    ? withScratchCompany(config, into)
    : into(config));
  return { report, ...importer.summarize(report) };
}

function requestOf({ config, database, demo, semantic }: Core, given: Import): ImportRequest {
  if (demo) throw new Error("Imports go to the company's own data, never to the demo.");
  const recordOf = startAudit(given);
  return {
    kind: given.kind,
    options: given.options ?? {},
    database,
    settings: config.settings,
    now: config.clock(),
    isUpload: given.by !== undefined,
    layouts,
    semantic,
    progress: given.onProgress ?? (() => {}),
    audit: (ok, facts) => auditStore(database).save(recordOf(ok, facts)),
  };
}

async function layouts(): Promise<Map<string, Layout>> {
  const importers = await Promise.all(IMPORT_KINDS.map(importerOf));
  return new Map(
    importers.flatMap(({ layout }, at) => (layout ? [[IMPORT_KINDS[at]!, layout]] : [])),
  );
}

/** Starts an import's audit record, and gives the function that completes it. */
export function startAudit({
  kind,
  fileName,
  by,
}: Import): (ok: boolean, facts: Facts) => AuditRecord {
  const started = new Date();
  return (ok, facts) => ({
    id: randomUUID(),
    at: started.toISOString(),
    userId: by ?? "operator",
    tool: `import_${kind}`,
    args: { file: fileName, ...facts },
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
