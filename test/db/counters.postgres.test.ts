import type { KyselyPlugin } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import { nextId } from "../../src/db/counters.js";
import { freshEnv } from "../support/home.js";

test("a transaction that is overtaken does not turn the counter back", async () => {
  const { database, close } = await openRealCore(loadConfig({ env: await freshEnv() }));
  onTestFinished(close);
  let looks = 0;
  let fast: string | undefined;
  // Once the slow one is sure of its number, another takes the next and commits.
  const overtake: KyselyPlugin = {
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      if ("last" in (result.rows[0] ?? {}) && ++looks === 2) {
        watched.mockRestore();
        fast = await database.detached(() => nextId(database, "X"));
      }
      return result;
    },
  };
  const watched = vi.spyOn(database, "sql", "get");
  const slow = await database.transaction(() => {
    watched.mockReturnValue(database.sql.withPlugin(overtake));
    return nextId(database, "X");
  });
  expect([slow, fast, await nextId(database, "X")]).toEqual(["X-0001", "X-0002", "X-0003"]);
});
