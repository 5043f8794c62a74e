import { expect, test } from "vitest";
import { leaveCsv, recordLeave } from "../../../src/hr/leave/export/recording.js";
import { leaveChanges } from "../../../src/hr/migrations.js";
import { ANJALI, GRACE, leaveCompany, MEERA, VIKRAM } from "../../support/leave.js";

const ID = "LR-0001";
const april = (day: number) => `2027-04-${String(day).padStart(2, "0")}`;
const days = (first: number, last = first) => ({ start: april(first), end: april(last) });

/** Meera has 10 days. 5 April is a Monday. */
async function withApproved(first: number, last = first, more = {}) {
  const company = await leaveCompany();
  await company.request(MEERA, april(first), april(last), more);
  await company.decide(ANJALI, ID);
  const listed =
    (tool: string) =>
    async (as: string, args = {}) =>
      (await company.call(as, tool, args)).requests;
  /** Each row's status, start, end and days. */
  async function exported(meanwhile?: () => Promise<unknown>) {
    let rows: string[] = [];
    await recordLeave(company.core, async ({ changes }) => {
      rows = leaveCsv(changes).trim().split("\n").slice(1);
      await meanwhile?.();
    });
    return rows.map((row) => [1, 6, 7, 9].map((at) => row.split(",")[at]).join(" "));
  }
  return {
    ...company,
    exported,
    own: listed("list_leave_requests"),
    team: listed("list_team_requests"),
  };
}

test("approved leave moves once the change is approved, and stays one request", async () => {
  const { move, decide, own, team, balance, confirmation } = await withApproved(5, 5, {
    note: "Private",
  });
  expect(await confirmation(MEERA, "change_leave", { request_id: ID, start: "6 April" })).toEqual({
    args: { request_id: ID, ...days(6) },
    description:
      "Change your approved request LR-0001 from Mon 5 Apr 2027 to 1 day of Earned Leave, Tue 6 Apr 2027. It takes 1 day from 2027, leaving 9 days. It goes to Anjali Menon for approval, and the old dates stand until then.",
  });
  const waiting = { status: "approved", ...days(5), change: { status: "pending", ...days(6) } };
  expect(await move(MEERA, ID, { start: "6 April" })).toMatchObject({
    ...waiting,
    outcome: "awaiting_approval",
  });
  expect(await own(MEERA, { status: "pending" })).toMatchObject([waiting]);
  expect(await balance(MEERA)).toMatchObject({ taken: 1, pending: 0, available: 9 });
  expect(await team(ANJALI)).toMatchObject([{ status: "pending", ...days(6), replaces: days(5) }]);
  expect(JSON.stringify(await team(ANJALI))).not.toContain("Private");
  expect(await team(GRACE)).toEqual([]);

  expect(await decide(ANJALI, ID)).toMatchObject({
    status: "approved",
    ...days(6),
    of_change: true,
  });
  expect(await own(MEERA)).toMatchObject([{ request_id: ID, status: "approved", ...days(6) }]);
  expect(await team(ANJALI)).toEqual([]);
});

test("a pending request changes in place, over its own days and with its own share of the balance", async () => {
  const { request, move, balance } = await leaveCompany();
  await request(MEERA, april(5), april(16));
  expect(await move(MEERA, ID, days(12, 23))).toMatchObject({
    outcome: "changed",
    status: "pending",
    days: 10,
  });
  expect(await balance(MEERA)).toMatchObject({ pending: 10, available: 0 });
  expect(await move(MEERA, ID, { end: april(26) })).toMatchObject({
    code: "rejected",
    available: 10,
  });
});

test("a change holds its new days and its extra cost, until it is rejected or withdrawn", async () => {
  const { move, decide, request, own, balance, cancel, team } = await withApproved(5, 6);
  await move(MEERA, ID, days(12, 16));
  expect(await balance(MEERA)).toMatchObject({ taken: 2, pending: 3, available: 5 });
  expect((await request(MEERA, april(5))).error).toContain("already covers");
  expect((await request(MEERA, april(13))).error).toContain("A change to your request LR-0001");

  await decide(ANJALI, ID, "reject");
  expect(await own(MEERA)).toMatchObject([
    { status: "approved", ...days(5, 6), change: { status: "rejected" } },
  ]);
  expect(await balance(MEERA)).toMatchObject({ taken: 2, pending: 0 });

  await move(MEERA, ID, days(12, 16));
  expect(await move(MEERA, ID, {})).toMatchObject({
    outcome: "change_withdrawn",
    status: "approved",
    ...days(5, 6),
  });
  expect(await balance(MEERA)).toMatchObject({ taken: 2, pending: 0 });

  await move(MEERA, ID, days(12, 16));
  await cancel(MEERA, ID);
  expect(await team(ANJALI)).toEqual([]);
  expect(await balance(MEERA)).toMatchObject({ available: 10 });
});

test("days after today are given back at once, even on an overdrawn balance, and others need approval", async () => {
  const { at, importBalance } = await withApproved(5, 9);
  await importBalance(MEERA, "Earned Leave", 1);
  const { move, balance, decide } = await at("2027-04-07T09:00:00Z");
  expect(await move(MEERA, ID, { end: april(8) })).toMatchObject({
    outcome: "changed",
    status: "approved",
  });
  const half_days = [{ date: april(8), part: "morning" }];
  expect(await move(MEERA, ID, { half_days })).toMatchObject({ outcome: "changed", days: 3.5 });
  expect(await move(MEERA, ID, { half_days: [] })).toMatchObject({ code: "rejected" });
  for (const dates of [{ end: april(6) }, { start: april(6) }])
    expect(await move(MEERA, ID, dates)).toMatchObject({ outcome: "awaiting_approval", days: 3.5 });
  expect(await balance(MEERA)).toMatchObject({ taken: 3.5 });
  expect(await decide(ANJALI, ID)).toMatchObject({ ...days(6, 8), days: 2.5 });
});

test("a half day stays one when it moves, and needs approval to grow", async () => {
  const { move } = await withApproved(5, 5, { half_days: [{ date: april(5), part: "morning" }] });
  expect(await move(MEERA, ID, { start: april(6) })).toMatchObject({
    change: { half_days: [{ date: april(6), part: "morning" }] },
  });
  expect(await move(MEERA, ID, { half_days: [] })).toMatchObject({
    days: 0.5,
    change: { days: 1 },
  });
});

test("a change that cannot be made says why", async () => {
  const { move, request, cancel } = await withApproved(2, 6);
  await request(MEERA, april(12));
  for (const [dates, why] of [
    [{}, "already takes exactly those days"],
    [{ start: april(19) }, "What is the new last day?"],
    [{ end: april(1) }, "is before the start"],
    [days(3, 4), "To drop all of it, cancel it"],
    [{ end: april(12) }, "LR-0002 already covers"],
    [{ half_days: [{ date: april(20), part: "morning" }] }, "outside the dates"],
  ] as const)
    expect((await move(MEERA, ID, dates)).error).toContain(why);
  expect(await move(VIKRAM, ID, days(20))).toMatchObject({ code: "not_found" });
  await cancel(MEERA, ID);
  expect((await move(MEERA, ID, days(20))).error).toContain("already cancelled");
});

test("a confirmation decides only the dates that it showed", async () => {
  const { request, move, call, confirmation } = await leaveCompany();
  const show = (decision: string) =>
    confirmation(ANJALI, "decide_leave", { request_id: ID, decision });
  const confirm = (card) => call(ANJALI, "decide_leave", card.args);
  const stale = { code: "rejected", error: expect.stringContaining("has changed since") };
  await request(MEERA, april(5));
  const first = await show("approve");
  await move(MEERA, ID, days(6));
  expect(await confirm(first)).toMatchObject(stale);
  expect(await confirm(await show("approve"))).toMatchObject({ status: "approved", ...days(6) });

  await move(MEERA, ID, days(7));
  const [approval, rejection] = [await show("approve"), await show("reject")];
  expect(approval.description).toBe(
    "Approve the change to LR-0001 from Meera Joshi: 1 day of Earned Leave, Wed 7 Apr 2027, in place of the approved Tue 6 Apr 2027.",
  );
  await move(MEERA, ID, days(8));
  expect(await confirm(approval)).toMatchObject(stale);
  await move(MEERA, ID, {});
  expect(await confirm(rejection)).toMatchObject(stale);
});

test("of a change and an approval at once, the approval never lands on the new dates", async () => {
  const { request, move, call } = await leaveCompany();
  for (const day of [5, 7, 12, 14]) {
    const { request_id } = await request(MEERA, april(day));
    const both = [
      () => move(MEERA, request_id, days(day + 1)),
      () => call(ANJALI, "decide_leave", { request_id, decision: "approve", revision: 0 }),
    ];
    await Promise.all((day < 10 ? both : both.reverse()).map((act) => act()));
    const [{ status, start }] = (await call(MEERA, "list_leave_requests")).requests;
    expect(start).toBe(april(status === "approved" ? day : day + 1));
  }
});

test("a retry repeats nothing, while the same words may be used again later", async () => {
  const { move, call, request, decide, team } = await withApproved(5);
  const approve = () =>
    call(ANJALI, "decide_leave", { request_id: ID, decision: "approve" }, "yes");
  await move(MEERA, ID, days(6), "once");
  await approve();
  await move(MEERA, ID, days(7));
  expect(await move(MEERA, ID, days(7))).toMatchObject({ duplicate: true });
  expect(await move(MEERA, ID, days(6), "once")).toMatchObject({ duplicate: true });
  expect(await approve()).toMatchObject({ duplicate: true, ...days(6) });
  expect(await team(ANJALI)).toMatchObject([days(7)]);
  expect(await decide(ANJALI, ID)).toMatchObject({ duplicate: false, ...days(7) });
  expect(await request(MEERA, april(5))).toMatchObject({ request_id: "LR-0002" });
});

test("a change is not approved once an import or a leaving date has ruled it out", async () => {
  const { move, decide, importBalance, change, team, request } = await withApproved(5);
  await move(MEERA, ID, days(12, 14));
  await importBalance(MEERA, "Earned Leave", 2);
  expect((await decide(ANJALI, ID)).error).toContain("no longer covers");
  await importBalance(MEERA, "Earned Leave", 10);
  await change(MEERA, { leaving_date: april(13) });
  expect(await team(ANJALI)).toEqual([]);
  await request(MEERA, april(12));
  await change(MEERA, { leaving_date: null });
  expect((await decide(ANJALI, ID)).error).toContain("LR-0002 already covers");
});

test("HR decides a change that a leaver left waiting", async () => {
  const { move, change, at } = await withApproved(5);
  await move(MEERA, ID, days(6));
  await change(MEERA, { leaving_date: april(9) });
  const { call, decide } = await at("2027-04-20T09:00:00Z");
  expect((await call(ANJALI, "list_team_requests")).requests).toEqual([]);
  expect((await call(GRACE, "list_team_requests")).requests).toMatchObject([days(6)]);
  expect(await decide(GRACE, ID)).toMatchObject(days(6));
});

test("the HR system is told only of the days that differ, once they are approved", async () => {
  const { move, decide, exported, balance, cancel } = await withApproved(6, 7);
  expect(await exported()).toEqual(["approved 2027-04-06 2027-04-07 2"]);
  await move(MEERA, ID, days(5, 9));
  expect(await exported()).toEqual([]);
  await decide(ANJALI, ID);
  expect(await balance(MEERA)).toMatchObject({ imported: 8, taken: 3, available: 5 });
  expect(await exported()).toEqual([
    "approved 2027-04-05 2027-04-05 1",
    "approved 2027-04-08 2027-04-09 2",
  ]);

  await move(MEERA, ID, { start: april(7), half_days: [{ date: april(9), part: "morning" }] });
  expect(await exported()).toEqual([
    "cancelled 2027-04-05 2027-04-06 2",
    "cancelled 2027-04-09 2027-04-09 0.5",
  ]);
  await move(MEERA, ID, days(19));
  await decide(ANJALI, ID);
  await cancel(MEERA, ID);
  expect(await exported()).toEqual(["cancelled 2027-04-07 2027-04-09 2.5"]);
  expect(await exported()).toEqual([]);
  expect(await balance(MEERA)).toMatchObject({ imported: 10, available: 10 });
});

test("a change that is approved during an export is kept, and is in the next one", async () => {
  const { move, decide, exported, own, balance } = await withApproved(5, 6);
  await exported(() => move(MEERA, ID, days(12)).then(() => decide(ANJALI, ID)));
  expect(await own(MEERA)).toMatchObject([{ ...days(12), days: 1 }]);
  expect(await exported()).toEqual([
    "cancelled 2027-04-05 2027-04-06 2",
    "approved 2027-04-12 2027-04-12 1",
  ]);
  expect(await balance(MEERA)).toMatchObject({ imported: 9, available: 9 });
});

test("leave that moves to another year gives the first year its days back", async () => {
  const { move, decide, exported, load, balance } = await withApproved(5, 6);
  await load("balances", `Employee ID,Leave Type,Year,Balance\n${MEERA},Earned Leave,2026,3`);
  await exported();
  await move(MEERA, ID, { start: "2026-12-14", end: "2026-12-14" });
  await decide(ANJALI, ID);
  await exported();
  expect([await balance(MEERA, 2026), await balance(MEERA)]).toMatchObject([
    { imported: 2, available: 2 },
    { imported: 10, available: 10 },
  ]);
});

test("what earlier formats kept as a last date reads as the dates that were exported", async () => {
  const { core, exported, balance } = await withApproved(5, 9);
  // An export that never finished had marked up to the 7th, and the one before it up to the 6th.
  const earlier = {
    recorded: 1,
    recorded_to: april(7),
    recorded_before: april(6),
    export_run: 1,
  } as const;
  await core.database.sql.updateTable("leave_requests").set(earlier).execute();
  await leaveChanges.backfill!(core.database);
  expect(await balance(MEERA)).toMatchObject({ taken: 2 });
  expect(await exported()).toEqual(["approved 2027-04-07 2027-04-09 3"]);
});
