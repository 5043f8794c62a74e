import { randomUUID } from "node:crypto";
import { lstat, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Document, DocumentFiles } from "../hr/documents/document.js";

export function documentFiles(folder: string): DocumentFiles {
  const pathOf = ({ id, fileKey }: Document): string =>
    join(folder, basename(`${id}-${fileKey}.pdf`));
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
