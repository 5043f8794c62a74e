import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { loadConfig } from "../app/config.js";
import { type Core, openRealCore } from "../app/core.js";
import { auditOfImport, importFile, withScratchCompany } from "../app/imports/index.js";
import { HelpdeskError } from "../common/errors.js";
import { describeReport } from "../import/describe-report.js";
import type { ImportKind, ImportOptions, ImportProgress } from "../import/report.js";
import { withCore } from "./with-core.js";

export type ImportFlags = ImportOptions & { json?: boolean };

const PROGRESS_EVERY_MS = 1000;

export async function importPath(
  kind: ImportKind | "policies",
  path: string,
  flags: ImportFlags,
): Promise<void> {
  if (kind === "policies") return withCompany(flags, (core) => importPolicyPath(core, path, flags));
  const request = { kind, fileName: basename(path), bytes: await readBytes(path), options: flags };
  const report = await withCompany(flags, (core) =>
    importFile(core, { ...request, onProgress: progressPrinter() }),
  );
  if (flags.json) console.log(JSON.stringify(report, null, 2));
  else (report.ok ? console.log : console.error)(describeReport(report));
  if (!report.ok) process.exitCode = 1;
}

/** A dry run before the first import gets a scratch database, so that it leaves nothing behind. */
async function withCompany<T>(
  { dryRun }: ImportFlags,
  work: (core: Core) => Promise<T>,
): Promise<T> {
  const config = loadConfig();
  if (!dryRun || config.databaseUrl || existsSync(join(config.home, "hrdesk.sqlite")))
    return withCore(work, { real: true });
  return withScratchCompany(config, async (scratch) => {
    const core = await openRealCore(scratch);
    return work(core).finally(() => core.close());
  });
}

async function importPolicyPath(core: Core, path: string, flags: ImportFlags): Promise<void> {
  const { describePolicyReport, importPolicies } = await import("../hr/policies/import/index.js");
  const { country, dryRun, replace } = flags;
  const record = auditOfImport(core, "policies");
  const report = await importPolicies(core, path, { country, dryRun, replace });
  if (!dryRun) await record(true, { file: basename(path), documents: report.documents });
  console.log(flags.json ? JSON.stringify(report, null, 2) : describePolicyReport(report));
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (cause) {
    throw new HelpdeskError("invalid_input", `${path} cannot be read: ${(cause as Error).message}`);
  }
}

/** A line a second, so a small file prints none. */
function progressPrinter(): (progress: ImportProgress) => void {
  let printedAt = Date.now();
  return ({ stage, done }) => {
    if (Date.now() - printedAt < PROGRESS_EVERY_MS) return;
    printedAt = Date.now();
    console.error(`${stage} ${Math.floor(done * 100)}%`);
  };
}
