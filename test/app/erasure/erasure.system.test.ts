import { spawn } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { approveWaiting, stateOf } from "../../support/activity.js";
import { CLI, hrdesk } from "../../support/cli.js";
import { scriptedDesk, testDesk } from "../../support/desk.js";
import { book, call, company, erase, importStaff } from "../../support/erasure.js";
import { freshEnv } from "../../support/home.js";
import { calling, resultsIn, type Scripted } from "../../support/provider.js";
import {
  bearer,
  clientOf,
  deciding,
  saying,
  spawnServer,
  testServer,
} from "../../support/server.js";
import { found, storedText } from "../../support/stored-text.js";

test("an erasure waits for a turn that has read the person, and one that is killed meanwhile can be run again", async () => {
  const env = await company();
  let answer: (reply: Scripted) => void = () => {};
  const { desk } = await scriptedDesk(
    (body) =>
      resultsIn(body).length === 0
        ? calling("list_team_requests")
        : new Promise((resolve) => (answer = resolve)),
    { env },
  );
  await book(desk, "007", "2026-11-02", "An appointment at the IVF clinic");
  await desk.callTool("start_document", { kind: "employment_letter" }, { as: "007" });
  await call(desk, "007", "get_document");
  const first = answer;
  const turn = desk.ask("Anything for me?", { as: "M1", threadId: "slow" });
  await expect.poll(() => answer).not.toBe(first);

  const erasing = spawn(process.execPath, [CLI, "person", "erase", "007", "--yes"], { env });
  onTestFinished(() => void erasing.kill());
  const profile = () =>
    desk.callTool("get_my_profile", {}, { as: "007" }).catch(({ code }) => code);
  await expect.poll(profile, { timeout: 20_000 }).toBe("not_found");
  erasing.kill("SIGKILL");
  answer({ text: "Zofia is off to a clinic." });
  await turn;

  await importStaff(env, ["007,Nia Okoro,nia@example.com,M1,employee"]);
  expect((await erase("007", env)).stdout).toContain("Finished an earlier erasure");
  expect(found(await storedText(env), /Zofia|Quarrie| IVF|clinic|%PDF/)).toEqual([]);
  expect(await profile()).toMatchObject({ name: "Nia Okoro" });
});

test("threads in stored format 1 lose an erased manager, and can be finished", async () => {
  const env = await freshEnv();
  await hrdesk(["restore", "test/fixtures/stored/1/backup.gz"], env);
  expect((await erase("E1001", env)).code).toBe(0);
  expect(found(await storedText(env), /Kavita|E1001/i)).toEqual([]);
  const desk = await testDesk({ env });
  expect((await stateOf(desk, "long")).messages).toHaveLength(120);
  expect((await approveWaiting(desk)).calls.at(-1)?.result).toMatchObject({ ok: true, days: 2 });
});

test("a replica deletes the PDFs that it cached for someone who was erased through another", async () => {
  const env = await company();
  const desk = await testDesk({ env });
  for (const as of ["007", "7"]) {
    await call(desk, as, "start_document", { kind: "employment_letter" });
    await call(desk, as, "get_document");
  }
  const [folder, elsewhere] = [
    join(env.HRDESK_HOME, "documents"),
    (await freshEnv({ DATABASE_URL: "" })).HRDESK_HOME,
  ];
  cpSync(folder, elsewhere, { recursive: true });
  await erase("007", env);
  cpSync(elsewhere, folder, { recursive: true });
  await testServer({ env });
  await expect.poll(() => readdirSync(folder)).toEqual([expect.stringMatching(/^DOC-0002/)]);
});

test("a running server shows none of the person in a thread's title, state or history, and keeps its place in the list", async () => {
  const env = await company();
  const { request_id } = await book(
    await testDesk({ env }),
    "007",
    "2026-11-02",
    "An appointment at the IVF clinic",
  );
  const server = await spawnServer(env);
  onTestFinished(async () => void (await server.stop()));
  const client = clientOf(
    server.url,
    bearer((await hrdesk(["token", "--as", "M1"], env)).stdout.trim()),
  );
  const first = "Show my team's leave requests, above all Zofia Quarrie's";
  const { thread_id } = await client.threads.create({ metadata: { title: first.slice(0, 50) } });
  for (const message of [first, `Reject ${request_id} because of the IVF`])
    await client.runs.wait(thread_id, "helpdesk", saying(message));
  await client.runs.wait(thread_id, "helpdesk", deciding("approve"));
  const shown = async () =>
    JSON.stringify([
      await client.threads.search(),
      await client.threads.getState(thread_id),
      await client.threads.getHistory(thread_id),
    ]);
  expect(await shown()).toContain("IVF clinic");
  const { updated_at } = await client.threads.get(thread_id);

  await erase("007", env);
  expect(found((await shown()) + (await storedText(env)), /Zofia| Qua| IVF/)).toEqual([]);
  expect(await client.threads.get(thread_id)).toMatchObject({
    updated_at,
    metadata: { title: expect.stringMatching(/^Show my team's leave requests/) },
  });
});
