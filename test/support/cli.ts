import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { packageFile } from "../../src/common/package-file.js";
import { ENCODER_ENV } from "./home.js";

export const CLI = packageFile("dist/cli/hrdesk.js");

/** Runs the built command to its end. */
export async function hrdesk(args: string[], env: Record<string, string>, input = "") {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...ENCODER_ENV, ...env } });
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, code };
}
