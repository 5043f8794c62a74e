import { parentPort } from "node:worker_threads";
import type { Parsed } from "./batch.js";
import { parseFile } from "./formats.js";
import { BadMarkup, Draft } from "./templates.js";

parentPort?.on("message", async ({ name, bytes }: { name: string; bytes: Uint8Array }) => {
  const parsed: Parsed = await parseFile(name, bytes).then(
    (passages) => ({ passages }),
    (error: NodeJS.ErrnoException) =>
      error instanceof Draft ? { passages: [], isDraft: true } : { problem: describe(error) },
  );
  parentPort?.postMessage(parsed);
});

function describe(error: NodeJS.ErrnoException): string {
  if (error instanceof BadMarkup) return error.message;
  if (error.code === "ERR_ENCODING_INVALID_ENCODED_DATA")
    return "is not UTF-8 text. Save it as UTF-8";
  if (error.name === "PasswordException") return "has a password. Save a copy without one";
  return "is damaged, has a password, or is not what its extension says";
}
