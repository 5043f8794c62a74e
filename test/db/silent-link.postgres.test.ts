import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { openLink } from "../support/link.js";
import { spawnServer } from "../support/server.js";

const BOOKING = /insert into "leave_requests"/;
const ITS_COMMIT = /insert into "leave_requests".*commit/s;
const DAYS = ["02", "03", "04", "05", "06", "16", "17", "18", "19", "23"].map(
  (day) => `2026-11-${day}`,
);
const dayOff = (date: string) => ({ leave_type: "earned", start: date, end: date });

/** Two replicas on the demo company, one of them behind a link that can go silent. */
async function replicas() {
  const env = await freshEnv();
  const link = await openLink(env.DATABASE_URL);
  const healthy = await testDesk({ env });
  const cutOff = await testDesk({ env: { ...env, DATABASE_URL: link.url } });
  onTestFinished(link.close);
  const starts = async () =>
    ((await healthy.callTool("list_leave_requests")).requests as { start: string }[])
      .map(({ start }) => start)
      .sort();
  return { link, healthy, cutOff, starts };
}

test("a replica that goes silent inside a booking holds up nobody else, and its person only for a while", async () => {
  const { link, healthy, cutOff, starts } = await replicas();
  const silenced = link.silenceAt(BOOKING);
  const lost = cutOff.callTool("request_leave", dayOff("2026-12-07"));
  await silenced;

  let waiting = DAYS.length;
  const queued = DAYS.map((date) =>
    healthy.callTool("request_leave", dayOff(date)).finally(() => waiting--),
  );
  const others = await Promise.all([
    healthy.callTool("request_leave", dayOff("2026-12-07"), { as: "E1043" }),
    healthy.callTool(
      "raise_ticket",
      { category: "other", summary: "My badge does not work" },
      { as: "E2001" },
    ),
    healthy.callTool("get_leave_balance"),
  ]);
  expect(others.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(waiting).toBe(DAYS.length);

  expect((await Promise.all(queued)).filter(({ ok }) => !ok)).toEqual([]);
  link.mend();
  expect(await lost).toMatchObject({ ok: false, code: "unavailable" });
  expect(await starts()).toEqual(DAYS);
  await expect
    .poll(() => cutOff.callTool("get_leave_balance"), { timeout: 60_000 })
    .toMatchObject({ ok: true });
});

test.each([
  ["arrived", true],
  ["was lost", false],
])("a commit that %s in the silence is reported as what it was", async (_, arrives) => {
  const { link, cutOff, starts } = await replicas();
  void link.silenceAt(ITS_COMMIT, { arrives }).then(link.mend);
  const book = () => cutOff.callTool("request_leave", dayOff("2026-12-07"), { requestId: "once" });

  const first = await book();
  expect(await starts()).toHaveLength(arrives ? 1 : 0);
  expect(first.ok ? "done" : first.code).toMatch(
    arrives ? /done|outcome_unknown/ : /unavailable|outcome_unknown/,
  );
  await expect
    .poll(() => book().catch(String), { timeout: 90_000 })
    .toMatchObject({ ok: true, duplicate: arrives });
  expect(await starts()).toEqual(["2026-12-07"]);
});

test("a server whose link is silent is alive, says why it is not ready, and comes back", async () => {
  const env = await freshEnv();
  const link = await openLink(env.DATABASE_URL);
  const server = await spawnServer({ ...env, DATABASE_URL: link.url });
  onTestFinished(() => server.stop("SIGKILL").then(link.close));
  const get = (path: string) => fetch(server.url + path);

  void link.silenceAt(/./);
  const ready = await get("/ready");
  expect([ready.status, (await ready.json()).message]).toEqual([
    503,
    expect.stringContaining("not answering"),
  ]);
  expect((await get("/ok")).status).toBe(200);
  expect((await get(`/threads/${randomUUID()}`)).status).toBe(503);
  link.mend();
  await expect.poll(async () => (await get("/ready")).status, { timeout: 60_000 }).toBe(200);
});
