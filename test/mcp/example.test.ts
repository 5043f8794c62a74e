import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { freshEnv } from "../support/home.js";

test("examples/mcp-server.js runs", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["examples/mcp-server.js"], {
    env: await freshEnv(),
  });
  expect(stdout).toMatch(/canteen__get_menu.*ok: true.*Biryani/s);
});
