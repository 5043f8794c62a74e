import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { hrdesk } from "../support/cli.js";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { clientOf, saying, spawnServer } from "../support/server.js";
import { talkTo } from "../support/talk.js";

test("while another process holds the write lock, questions are answered and a write waits", async () => {
  const env = await freshEnv();
  const { url, stop } = await spawnServer(env);
  onTestFinished(() => stop("SIGKILL").then(() => {}));
  const importer = new Sqlite(join(env.HRDESK_HOME, "demo", "hrdesk.sqlite"));
  importer.exec("begin immediate");

  let written = false;
  const ticket = fetch(`${url}/api/tools/raise_ticket`, {
    method: "POST",
    body: JSON.stringify({
      args: { category: "other", summary: "My badge does not work" },
      requestId: "while-locked",
    }),
  }).finally(() => (written = true));
  const { messages } = await clientOf(url).runs.wait("t", "helpdesk", {
    ...saying("How much earned leave do I have?"),
    ifNotExists: "create",
  });
  expect(messages.at(-1).content).toContain("12 days");
  for (const path of ["/ok", "/ready"]) expect((await fetch(url + path)).status).toBe(200);
  expect(written).toBe(false);

  importer.exec("commit").close();
  expect(await (await ticket).json()).toMatchObject({ ok: true });
  await stop();
  expect((await hrdesk(["audit", "--tool", "get_leave_balance", "--jsonl"], env)).stdout).toContain(
    '"outcome":"ok"',
  );
});

test("under a lock that is held for minutes, a card can be dropped and no audit record is lost", async () => {
  const env = await freshEnv();
  const desk = await testDesk({ env });
  const [declining, movingOn] = [talkTo(desk), talkTo(desk)];
  for (const chat of [declining, movingOn])
    expect((await chat.say("Book earned leave on 2026-12-07")).pending).toHaveLength(1);
  const importer = new Sqlite(join(env.HRDESK_HOME, "demo", "hrdesk.sqlite"));
  onTestFinished(() => void importer.close());
  importer.exec("begin immediate");

  expect((await declining.decline()).answer).toContain("nothing was done");
  expect((await movingOn.say("How much earned leave do I have?")).answer).toContain("12 days");
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  for (let round = 0; round < 2; round++) {
    vi.advanceTimersByTime(120_000);
    await sleep(100);
  }

  importer.exec("commit");
  const outcomes = importer.prepare("select outcome from audit order by outcome").pluck();
  await expect.poll(() => outcomes.all()).toEqual(["declined", "declined", "ok"]);
});

test("an empty data folder is never served as the demo at a public address", async () => {
  const env = await freshEnv({ HRDESK_PUBLIC_URL: "https://hr.example.com" });
  const [served, examined] = [
    await hrdesk(["serve", "--port", "0"], env),
    await hrdesk(["doctor"], env),
  ];
  expect([served.code, examined.code]).toEqual([1, 1]);
  expect(served.stderr).toContain(`HRDESK_HOME (${env.HRDESK_HOME})`);
  expect(examined.stdout).toContain("HRDESK_PUBLIC_URL");
  expect(readdirSync(env.HRDESK_HOME)).not.toContain("hrdesk.sqlite");
});
