import { randomUUID } from "node:crypto";
import { lstat, mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { giveWay } from "../../common/async.js";
import type { Database } from "../../db/database.js";
import { type Document, formatOf } from "./document.js";

// A draft lasts for one write, so an older one was left by a crash.
const DRAFT_MS = 60_000;

function pathOf(folder: string, { id, file_key, content }: Document): string {
  return join(folder, basename(`${id}-${file_key}.${formatOf(content)}`));
}

/** The path of the document's file, if this process or replica has it. */
export async function findFile(folder: string, document: Document): Promise<string | undefined> {
  const path = pathOf(folder, document);
  // A link is not the file: it could lead out of the folder.
  const entry = await lstat(path).catch(() => undefined);
  return entry?.isFile() ? path : undefined;
}

/** Returns the path. */
export async function saveFile(folder: string, document: Document, bytes: Buffer): Promise<string> {
  const path = pathOf(folder, document);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = join(folder, `${randomUUID()}.tmp`);
  try {
    await writeFile(draft, bytes, { mode: 0o600, flag: "wx", flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  return path;
}

/** Deletes the cached files under `home` whose document is gone, as after an erasure on any replica. */
export async function dropOrphanedFiles(database: Database, home: string): Promise<void> {
  async function hasNoRow(id: string, file_key: string): Promise<boolean> {
    const rows = database.sql.selectFrom("documents").select("id");
    return !(await rows.where((eb) => eb.and({ id, file_key })).executeTakeFirst());
  }
  const folder = join(home, "documents");
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    const [, id, key] = /^(DOC-\d+)-(.+)\.\w+$/.exec(name) ?? [];
    const orphaned = id && key ? await hasNoRow(id, key) : await isOldDraft(path);
    if (orphaned) await rm(path, { force: true });
    await giveWay();
  }
}

async function isOldDraft(path: string): Promise<boolean> {
  const entry = path.endsWith(".tmp") ? await lstat(path).catch(() => undefined) : undefined;
  return entry !== undefined && entry.mtimeMs < Date.now() - DRAFT_MS;
}
