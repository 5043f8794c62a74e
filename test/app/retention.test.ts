import { expect, test } from "vitest";
import { openAgent } from "../../src/app/agent.js";
import { deleteExpiredThreads } from "../../src/app/retention.js";
import { stateOf } from "../support/activity.js";
import { testDesk } from "../support/desk.js";
import { testToolbox } from "../support/toolbox.js";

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
