import { createReadStream, createWriteStream } from "node:fs";
import { link, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { HelpdeskError } from "../../common/errors.js";
import type { Fields } from "../../common/json.js";

export interface Header {
  format: "hrdesk-backup";
  version: 1;
  migrations: string[];
  demo: boolean;
  /** The text of hrdesk.json. */
  settings: string | null;
}

/** A backup is gzipped JSON Lines: a header, then these. Gzip's checksum shows any damage. */
export type Entry = { checkpoint: string } | { table: string; rows: Fields[] };

/** The file appears only once it is whole, and never replaces another. */
export async function writeBackupFile(
  path: string,
  header: Header,
  fill: (add: (entry: Entry) => Promise<void>) => Promise<void>,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const gzip = createGzip({ level: 3 });
  const written = pipeline(gzip, createWriteStream(partial, { mode: 0o600, flush: true }));
  const add = (line: Header | Entry): Promise<void> =>
    new Promise((resolve, reject) =>
      gzip.write(`${JSON.stringify(line)}\n`, (error) => (error ? reject(error) : resolve())),
    );
  try {
    await Promise.all([
      written,
      add(header)
        .then(() => fill(add))
        .then(() => gzip.end()),
    ]);
    await link(partial, path);
  } catch (cause) {
    gzip.destroy();
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new HelpdeskError(
      "invalid_input",
      code === "EEXIST" ? `${path} already exists.` : `${path} was not written: ${message}`,
      { cause },
    );
  } finally {
    await rm(partial, { force: true });
  }
}

export async function* readBackupFile(path: string): AsyncGenerator<Header | Entry> {
  const text = createGunzip();
  // A failure reaches the loop below through `text`.
  pipeline(createReadStream(path), text).catch(() => {});
  try {
    for await (const line of createInterface({ input: text })) yield JSON.parse(line) as Entry;
  } catch (cause) {
    throw new HelpdeskError(
      "invalid_input",
      `${path} is not a whole hrdesk backup: ${(cause as Error).message}`,
      { cause },
    );
  }
}
