import { expect, test, vi } from "vitest";
import { leavingDates } from "../../../src/hr/migrations.js";
import { ANJALI, GRACE, ISLA, leaveCompany, MEERA, TOM, VIKRAM } from "../../support/leave.js";

test.each([
  ["has left", TOM, { status: "left" }],
  ["is unknown", ISLA, { manager_id: "999" }],
  ["is themselves", ISLA, { manager_id: ISLA }],
])("HR decides for someone whose manager %s", async (_, id, fields) => {
  const { request, call, change, decide } = await leaveCompany();
  await request(ISLA, "2027-03-01");
  expect((await call(GRACE, "list_team_requests")).requests).toEqual([]);
  await change(id, fields);
  expect((await decide(ISLA, "LR-0001")).code).toBe("forbidden");
  expect((await call(GRACE, "list_team_requests")).requests).toMatchObject([{ employee_id: ISLA }]);
  expect((await decide(GRACE, "LR-0001")).status).toBe("approved");
});

test("who is out shows names and dates of approved leave, and nothing else", async () => {
  const { request, call, decide } = await leaveCompany();
  await request(MEERA, "2027-01-12", "2027-01-13", { note: "Surgery" });
  await request(VIKRAM, "2027-01-12");
  await request(TOM, "2027-01-14");
  expect((await call(ANJALI, "list_team_requests")).requests).toMatchObject([
    { note: "Surgery" },
    { employee_id: VIKRAM },
  ]);
  await decide(ANJALI, "LR-0001");
  await decide(GRACE, "LR-0003");
  expect(
    JSON.stringify(await call(ANJALI, "list_team_requests", { status: "approved" })),
  ).not.toContain("Surgery");

  const out = async (as: string, start?: string) => (await call(as, "who_is_out", { start })).out;
  const meera = { employee: "Meera Joshi", start: "2027-01-12", end: "2027-01-13" };
  expect(await out(ANJALI, "next week")).toEqual([meera]);
  expect(await out(ANJALI)).toEqual([]);
  expect(await out(TOM, "next week")).toEqual([]);
  expect(await out(GRACE, "next week")).toMatchObject([{ employee: "Tom Whitlock" }, meera]);
  expect((await call(MEERA, "who_is_out")).code).toBe("forbidden");
});

test("leave is not approved past a balance that an import has lowered", async () => {
  const { request, decide, importBalance } = await leaveCompany();
  await request(MEERA, "2027-03-01", "2027-03-03");
  await importBalance(MEERA, "earned leave", 2);
  expect((await decide(ANJALI, "LR-0001")).error).toContain("no longer covers");
});

test("on upgrading, those who had left lose the leave that lay ahead of them", async () => {
  const { core, request, change, call } = await leaveCompany();
  await request(MEERA, "2027-03-01");
  await change(MEERA, { status: "left" });
  vi.useFakeTimers({ now: new Date("2027-01-04T09:00:00Z"), toFake: ["Date"] });
  await leavingDates.backfill!(core.database).finally(vi.useRealTimers);
  const { requests } = await call(ANJALI, "list_team_requests", { status: "cancelled" });
  expect(requests).toMatchObject([{ reason: expect.stringContaining("3 Jan 2027") }]);
  expect((await core.people.byId(TOM))?.leavingDate).toBeNull();
});
