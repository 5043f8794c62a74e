import { randomUUID } from "node:crypto";
import { lstat, mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { giveWay } from "../../common/async.js";
import type { Database } from "../../db/database.js";
import { type Document, type DocumentFiles, formatOf } from "./document.js";

// A draft lasts for one write, so an older one was left by a crash.
const DRAFT_MS = 60_000;

export function documentFiles(folder: string): DocumentFiles {
  const pathOf = ({ id, fileKey, content }: Document): string =>
    join(folder, basename(`${id}-${fileKey}.${formatOf(content)}`));
  return {
    async find(document) {
      // A link is not the file: it could lead out of the folder.
      const entry = await lstat(pathOf(document)).catch(() => undefined);
      return entry?.isFile() ? pathOf(document) : undefined;
    },
    async save(document, bytes) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const draft = join(folder, `${randomUUID()}.tmp`);
      try {
        await writeFile(draft, bytes, { mode: 0o600, flag: "wx", flush: true });
        await rename(draft, pathOf(document));
      } finally {
        await rm(draft, { force: true });
      }
      return pathOf(document);
    },
  };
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
