import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsPath } from "../src/app/config.js";

test("compose.yaml mounts hrdesk.json where its service reads it", () => {
  const compose = readFileSync("compose.yaml", "utf8");
  const [, home] = /HRDESK_HOME: (\S+)/.exec(compose)!;
  const [, target] = /source: \.\/hrdesk\.json\s+target: (\S+)/.exec(compose)!;
  expect(target).toBe(settingsPath(home).replaceAll("\\", "/"));
});
