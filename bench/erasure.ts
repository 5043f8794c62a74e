// Times an erasure among many conversations, and another person's turns meanwhile: npm run bench:run -- erasure [threads]
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import type { Database } from "../src/db/database.js";
import { createHelpdesk } from "../src/index.js";
import { hrdesk } from "../test/support/cli.js";
import { freshEnv } from "../test/support/home.js";

const THREADS = Number(process.argv[2] ?? 100_000);
const THAT_SHOW_HER = 200;

async function copyThread(database: Database, id: string, copies: number): Promise<void> {
  const saved =
    database.location.kind === "sqlite" ? ["writes"] : ["checkpoint_blobs", "checkpoint_writes"];
  for (const table of ["threads", "checkpoints", ...saved]) {
    const key = table === "threads" ? "id" : "thread_id";
    const { rows } = await sql<object>`select * from ${sql.table(table)} limit 1`.execute(
      database.sql,
    );
    const columns = Object.keys(rows[0] ?? {}).map((name) =>
      name === key ? `'${id}-' || i` : name,
    );
    await sql
      .raw(
        `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${copies})
         insert into ${table} select ${columns.join()} from n cross join ${table} where ${key} = '${id}'`,
      )
      .execute(database.sql);
  }
}

const env = await freshEnv();
const desk = await createHelpdesk({ env });
const leave = {
  leave_type: "earned",
  start: "2026-11-02",
  end: "2026-11-03",
  note: "A clinic visit",
};
await desk.callTool("request_leave", leave, { as: "E1042" });
await desk.ask("Show my team's leave requests", { as: "E1001", threadId: "manager" });
for (const message of ["What is my leave balance?", "Who is my manager?", "Show my leave requests"])
  await desk.ask(message, { as: "E1043", threadId: "other" });
const { database, close } = await openCore(loadConfig({ env }));
await database.patiently(async () => {
  await copyThread(database, "other", THREADS - THAT_SHOW_HER);
  await copyThread(database, "manager", THAT_SHOW_HER);
});
await close();

const began = performance.now();
const erasing = hrdesk(["person", "erase", "E1042", "--yes"], env);
const waits: number[] = [];
do {
  const asked = performance.now();
  await desk.ask("hello", { as: "E1043" });
  waits.push(performance.now() - asked);
} while (!(await Promise.race([erasing, sleep(200)])));
const { code, stderr } = await erasing;
if (code !== 0) throw new Error(stderr);
console.log(
  `Erased among ${THREADS} threads in ${((performance.now() - began) / 1000).toFixed(1)} s.`,
);
console.log(
  `The longest of ${waits.length} turns meanwhile took ${Math.round(Math.max(...waits))} ms.`,
);
await desk.close();
