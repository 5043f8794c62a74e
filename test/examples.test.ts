import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { freshEnv } from "./support/home.js";

test.each([
  ["ask", /Dussehra.*Diwali.*HR-\d{4}/s],
  ["stream", /get_leave_balance.*12 days/s],
  ["own-tool", /Your locker is 3-E1042/],
  ["graph", /12 days/],
])("examples/%s.js runs", async (name, output) => {
  const { stdout } = await promisify(execFile)(process.execPath, [`examples/${name}.js`], {
    env: await freshEnv(),
  });
  expect(stdout).toMatch(output);
});
