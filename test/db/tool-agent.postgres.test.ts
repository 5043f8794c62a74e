import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { createToolAgent } from "../../src/tool-agent.js";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";

test("a tool agent keeps its tables and threads in its own schema, beside a helpdesk's", async () => {
  const env = await freshEnv();
  await (await testDesk({ env })).ask("Who is my manager?", { threadId: "t" });
  const open = () => createToolAgent({ model: "offline", env, databaseUrl: env.DATABASE_URL });
  const first = await open();
  await first.ask("hello", { as: "ann", threadId: "t" }).finally(first.close);

  const second = await open();
  onTestFinished(second.close);
  const { values } = await second.graph.getState({ configurable: { thread_id: "t" } });
  expect(values.messages[0].text).toBe("hello");
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  onTestFinished(() => client.end());
  const { rows } = await client.query(
    "select tablename from pg_tables where schemaname = 'hrdesk_agent'",
  );
  expect(rows).toContainEqual({ tablename: "checkpoints" });
  expect(rows).not.toContainEqual({ tablename: "employees" });
});

test("a tool agent whose database does not open names the option to change", async () => {
  const env = await freshEnv();
  const missing = new URL(env.DATABASE_URL);
  missing.pathname += "_missing";
  await expect(
    createToolAgent({ model: "offline", env, databaseUrl: missing.href }),
  ).rejects.toThrow(/does not exist.*`databaseUrl`/);
  const home = join(env.HRDESK_HOME, "a-file");
  writeFileSync(home, "");
  await expect(createToolAgent({ model: "offline", env, home })).rejects.toThrow("`home`");
});
