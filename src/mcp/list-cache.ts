import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import type { Address } from "./address.js";
import type { Listed } from "./settings.js";

const saved = z.object({
  at: z.number(),
  tools: z.array(z.looseObject({ name: z.string(), inputSchema: z.looseObject({}) })),
});

interface Saved {
  at: number;
  tools: Listed[];
}

export interface ListCache {
  read(): Saved | undefined;
  write(tools: readonly Listed[]): void;
}

/** A server's list, shared between processes. A cache that cannot be used only costs a connection. */
export function listCache(folder: string, addressOf: () => Address): ListCache {
  const file = (): string => join(folder, `${keyOf(addressOf())}.json`);
  return {
    read() {
      try {
        const stored: unknown = JSON.parse(readFileSync(file(), "utf8"));
        // Not zod's copy, whose keys are reordered: lists are compared as JSON.
        return saved.safeParse(stored).success ? (stored as Saved) : undefined;
      } catch {
        return undefined;
      }
    },
    write(tools) {
      try {
        const draft = join(folder, randomUUID());
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(draft, JSON.stringify({ at: Date.now(), tools }));
        renameSync(draft, file());
      } catch {
        // The next process asks the server.
      }
    },
  };
}

/** Changes with the server's settings, and when a file on its command line is edited. */
function keyOf(address: Address): string {
  const edits =
    address.transport === "stdio"
      ? address.args.map((arg) => editedAt(resolve(address.cwd, arg)))
      : [];
  return createHash("sha256")
    .update(JSON.stringify([address, edits]))
    .digest("hex")
    .slice(0, 32);
}

function editedAt(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mtimeMs : 0;
  } catch {
    return 0;
  }
}
