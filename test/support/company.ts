import { readFileSync } from "node:fs";
import { loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import { importFile, type ImportKind } from "../../src/app/imports/index.js";
import { packageFile } from "../../src/common/package-file.js";
import { freshEnv } from "./home.js";

/** The files of examples/company, in an order in which they can be imported. */
export const TABLE_KINDS = ["employees", "balances", "payslips", "holidays"] as const;

/** The environment of a new installation that holds examples/company. */
export async function importedEnv(
  extra: Record<string, string> = {},
  kinds: readonly ImportKind[] = TABLE_KINDS,
) {
  const env = await freshEnv(extra);
  const core = await openRealCore(loadConfig({ env }));
  try {
    for (const kind of kinds) {
      const bytes = readFileSync(packageFile("examples", "company", `${kind}.csv`));
      const report = await importFile(core, { kind, fileName: `${kind}.csv`, bytes });
      if (!report.ok) throw new Error(JSON.stringify(report.problems));
    }
  } finally {
    await core.close();
  }
  return env;
}
