import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("a short chaos run finds nothing", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--import",
    "tsx",
    "bench/chaos.ts",
    "600",
    "7",
  ]);
  expect(stdout).toMatch(/[1-9]\d* writes and [1-9]\d* kills/);
  expect(stdout.match(/: 0$/gm)).toHaveLength(7);
});
