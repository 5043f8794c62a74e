import { expect, test } from "vitest";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";

test("every built-in task can be run, and the offline model passes most", async () => {
  const { stdout, stderr, code } = await hrdesk(["eval", "--min", "85"], await freshEnv());
  expect({ stderr, code }).toEqual({ stderr: "", code: 0 });
  expect(stdout).toMatch(/pass\^1 .*\npass\^k .*\nRound trips .*\nTokens /);
}, 120_000);
