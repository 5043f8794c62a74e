import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { HelpdeskError } from "../common/errors.js";
import { parseJson } from "../common/json.js";
import {
  dumpThread,
  type Header,
  holdsData,
  loadCheckpoint,
  readBackupFile,
  readTables,
  tableNames,
  writeBackupFile,
} from "../db/backup.js";
import { openCheckpoints } from "../db/checkpoints.js";
import { backfillFromSettings, migrations } from "../hr/migrations.js";
import { type Credential, Credentials } from "../hr/people/credentials.js";
import { type Config, settingsPath } from "./config.js";
import { type Core, openDemoCore, openRealCore } from "./core.js";

export interface BackupSummary {
  demo: boolean;
  rows: number;
  threads: number;
}

export interface RestoreSummary extends BackupSummary {
  /** Any of these may have been revoked after the backup was taken. */
  tokens: Credential[];
}

export interface RestoreOptions {
  /** Nothing was revoked since the backup, as in a move between databases, so its tokens go on working. */
  keepTokens?: boolean;
}

/** Backs up the imported company or, while nothing is imported, the demo. Safe while serving. */
export async function backUp(config: Config, path: string): Promise<BackupSummary> {
  let core = await openRealCore(config);
  try {
    if (!(await holdsData(core.database)))
      core = await core.close().then(() => openDemoCore(config));
    return await write(core, path);
  } finally {
    await core.close();
  }
}

async function write(
  { config, database, demo, onClose }: Core,
  path: string,
): Promise<BackupSummary> {
  const { saver, close } = await openCheckpoints(database);
  onClose(close);
  const settingsFile = settingsPath(config.home);
  const settings = existsSync(settingsFile) ? await readFile(settingsFile, "utf8") : null;
  const header: Header = {
    format: "hrdesk-backup",
    version: 1,
    migrations: Object.keys(migrations),
    demo,
    settings,
  };
  const summary = { demo, rows: 0, threads: 0 };
  await writeBackupFile(path, header, async (add) => {
    // Threads first: the tables are then the newer, so no thread tells of a write that they lack.
    for (const { id } of await database.sql.selectFrom("threads").select("id").execute()) {
      for await (const checkpoint of dumpThread(saver, id)) await add({ checkpoint });
      summary.threads++;
    }
    await readTables(database, (table, rows) => {
      summary.rows += rows.length;
      return add({ table, rows });
    });
  });
  return summary;
}

/** Restores into an installation that holds no imported data. A demo backup replaces the demo. */
export async function restore(
  config: Config,
  path: string,
  options: RestoreOptions = {},
): Promise<RestoreSummary> {
  const header = await verify(path);
  const { demo, settings } = header;
  const core = await (demo ? openDemoCore : openRealCore)(config);
  try {
    if (!demo && (await holdsData(core.database))) {
      throw new HelpdeskError(
        "invalid_input",
        "This installation already holds data. Restore into an empty HRDESK_HOME or DATABASE_URL.",
      );
    }
    if (settings !== null && !existsSync(settingsPath(config.home))) {
      await mkdir(config.home, { recursive: true, mode: 0o700 });
      await writeFile(settingsPath(config.home), settings, { mode: 0o600 });
    }
    return await load(core, path, header, options);
  } finally {
    await core.close();
  }
}

/** Reads the file to its end, so that a damaged one changes nothing. */
async function verify(path: string): Promise<Header> {
  let header: Header | undefined;
  for await (const line of readBackupFile(path)) header ??= line as Header;
  if (header?.format !== "hrdesk-backup")
    throw new HelpdeskError("invalid_input", `${path} is not an hrdesk backup.`);
  if (header.version !== 1 || header.migrations.some((name) => !(name in migrations))) {
    throw new HelpdeskError(
      "invalid_input",
      "A newer hrdesk wrote this backup. Upgrade hrdesk to restore it.",
    );
  }
  return header;
}

async function load(
  { database, demo, onClose }: Core,
  path: string,
  header: Header,
  { keepTokens = false }: RestoreOptions,
): Promise<RestoreSummary> {
  const credentials = new Credentials(database);
  const { saver, close } = await openCheckpoints(database);
  onClose(close);
  const summary = { demo, rows: 0, threads: 0 };
  // The saver would wait for the transaction below. A thread is nobody's until that has loaded its owner.
  for (const { id } of await database.sql.selectFrom("threads").select("id").execute())
    await saver.deleteThread(id);
  const unowned = new Set<string>();
  for await (const entry of readBackupFile(path)) {
    if ("table" in entry) break;
    if ("checkpoint" in entry) unowned.add(await loadCheckpoint(saver, entry.checkpoint));
  }
  async function replaceTables(): Promise<void> {
    const db = database.anyTables;
    for (const table of tableNames(database)) await db.deleteFrom(table).execute();
    for await (const entry of readBackupFile(path)) {
      if (!("table" in entry)) continue;
      await db.insertInto(entry.table).values(entry.rows).execute();
      summary.rows += entry.rows.length;
      if (entry.table !== "threads") continue;
      summary.threads += entry.rows.length;
      for (const { id } of entry.rows) unowned.delete(String(id));
    }
    // The runs that held threads when the backup was taken are not running here.
    await db.updateTable("threads").set({ lease_holder: null, lease_until: 0 }).execute();
    await credentials.afterRestore({ keepTokens });
    for (const [name, migration] of Object.entries(migrations)) {
      if (!header.migrations.includes(name)) await migration.backfill?.(database);
    }
    // Not this installation's own settings, which may be later than the rows.
    await backfillFromSettings(database, parseJson(header.settings?.trim() ?? ""));
  }
  await database.transaction(replaceTables, { patient: true });
  // These were deleted while the backup ran. With no owner, nothing could delete them again.
  for (const id of unowned) await saver.deleteThread(id);
  const tokens = [...(await credentials.tokens()), ...(await credentials.tokens("suspended"))];
  return { ...summary, tokens };
}
