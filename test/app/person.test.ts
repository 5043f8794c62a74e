import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openAgent } from "../../src/app/agent.js";
import { deleteExpiredThreads } from "../../src/app/features/retention.js";
import { erasePerson, exportPerson } from "../../src/app/person.js";
import { readTables } from "../../src/store/backup/tables.js";
import { leaveTraces, stateOf } from "../support/activity.js";
import { testDesk } from "../support/desk.js";
import { testToolbox } from "../support/toolbox.js";

test("a person's data is exported, with cases and chats only for those who may see them, and erased without trace", async () => {
  const { core, env } = await testToolbox();
  const desk = await testDesk({ env });
  await leaveTraces(desk);
  await expect.poll(() => desk.callTool("get_document")).toMatchObject({ status: "ready" });
  await desk.ask("hello", { as: "E1043", threadId: "other" });

  const exported = async (as?: string) => JSON.stringify(await exportPerson(core, "E1042", as));
  for (const as of ["E1042", "E9002"])
    expect(await exported(as)).toMatch(/wrong address.*confidential matter.*Book earned leave/s);
  for (const as of [undefined, "E9001"]) {
    expect(await exported(as)).toMatch(/Priya.*wrong address/s);
    expect(await exported(as)).not.toMatch(/confidential matter|report_concern|Book earned leave/);
  }

  await erasePerson(core, "E1042");
  await readTables(core.database, async (_table, rows) =>
    expect(JSON.stringify(rows)).not.toMatch(/TRACE|Priya/),
  );
  expect((await stateOf(desk, "long")).messages).toEqual([]);
  expect((await stateOf(desk, "other")).messages).toHaveLength(2);
  await expect(desk.ask("hello", { as: "E1042" })).rejects.toMatchObject({ code: "not_found" });
  await Promise.all([desk.close(), core.close()]);
  for (const entry of readdirSync(env.HRDESK_HOME, { recursive: true, withFileTypes: true })) {
    if (entry.isFile())
      expect(readFileSync(join(entry.parentPath, entry.name), "latin1")).not.toMatch(
        /TRACE|Priya|%PDF/,
      );
  }
});

test("retention deletes only the conversations that have lain untouched", async () => {
  const { core, toolbox, env } = await testToolbox({ settings: { threadRetentionDays: 30 } });
  const desk = await testDesk({ env });
  await desk.ask("hello", { threadId: "new" });
  await desk.graph.invoke(
    { messages: [{ role: "user", content: "hello" }] },
    { configurable: { thread_id: "old" } },
  );
  await core.database.sql
    .updateTable("threads")
    .set({ updated_at: Date.now() - 31 * 86_400_000 })
    .where("id", "=", "old")
    .execute();
  await deleteExpiredThreads(core, await openAgent(core, toolbox));
  expect([
    (await stateOf(desk, "old")).messages.length,
    (await stateOf(desk, "new")).messages.length,
  ]).toEqual([0, 2]);
});
