import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { loadConfig } from "../app/config.js";
import { type Core, openRealCore } from "../app/core.js";
import {
  importerOf,
  type ImportKind,
  requestOf,
  withScratchCompany,
} from "../app/imports/index.js";
import type { ImportOptions, ImportProgress } from "../import/report.js";
import { withCore } from "./with-core.js";

export type ImportFlags = ImportOptions & { json?: boolean };

const PROGRESS_EVERY_MS = 1000;

export async function importPath(
  kind: ImportKind,
  path: string,
  flags: ImportFlags,
): Promise<void> {
  const importer = await importerOf(kind);
  const input = await importer.read(path);
  const given = { kind, fileName: basename(path), options: flags, onProgress: progressPrinter() };
  const report = await withCompany(flags, (core) => importer.run(input, requestOf(core, given)));
  const { ok, text } = importer.summarize(report);
  if (flags.json) console.log(JSON.stringify(report, null, 2));
  else (ok ? console.log : console.error)(text);
  if (!ok) process.exitCode = 1;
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

/** A line a second, so a small file prints none. */
function progressPrinter(): (progress: ImportProgress) => void {
  let printedAt = Date.now();
  return ({ stage, done }) => {
    if (Date.now() - printedAt < PROGRESS_EVERY_MS) return;
    printedAt = Date.now();
    console.error(`${stage} ${Math.floor(done * 100)}%`);
  };
}
