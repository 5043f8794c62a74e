import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Runs } from "../../src/db/runs.js";
import { threadStore } from "../../src/db/threads.js";
import { freshEnv } from "../support/home.js";
import { startProvider } from "../support/provider.js";
import { clientOf, saying, testServer } from "../support/server.js";
import { testToolbox } from "../support/toolbox.js";

test("deleting a thread in mid-answer stops its run and leaves nothing of it", async () => {
  const provider = await startProvider([{ text: "word ".repeat(60), paceMs: 200 }]);
  onTestFinished(provider.close);
  const { url, core } = await testServer({ env: await freshEnv(provider.env) });
  const { threads, runs } = clientOf(url);
  const stream = runs.stream("t", "helpdesk", {
    ...saying("hello"),
    ifNotExists: "create",
    streamMode: "messages-tuple",
  });
  while ((await stream.next()).value.event !== "messages");

  await threads.delete("t");
  await sleep(200);
  expect(await core.database.sql.selectFrom("runs").selectAll().execute()).toEqual([]);
  await threads.create({ threadId: "t" });
  expect(await threads.getHistory("t")).toEqual([]);
});

test("a run that never ended reads as failed once its thread has moved on, and goes after a day", async () => {
  const { database } = (await testToolbox()).core;
  const runs = new Runs(database);
  const thread = await threadStore(database).ensure("t", "E1042");
  const hoursAgo = (hours: number) => Date.now() - hours * 3_600_000;
  for (const [id, hours] of [
    ["old", 25],
    ["new", 1],
  ] as const) {
    await runs.add(id, "t", "E1042");
    await database.sql
      .updateTable("runs")
      .set({ created_at: hoursAgo(hours) })
      .where("id", "=", id)
      .execute();
  }
  const statuses = async (changes: object) =>
    (await runs.of({ ...thread, ...changes })).map(({ status }) => status);
  expect(await statuses({ busy: true })).toEqual(["running", "error"]);
  expect(await statuses({ updatedAt: hoursAgo(1) })).toEqual(["error", "error"]);
  await runs.dropOld();
  expect(await runs.of(thread)).toMatchObject([{ id: "new" }]);
});
