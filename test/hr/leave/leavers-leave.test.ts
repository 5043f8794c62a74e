import { expect, test } from "vitest";
import { office } from "../../support/office.js";

const reason = expect.stringContaining("last day of employment, Fri 29 Jan 2027");
const FEBRUARY = { start: "2027-02-01", end: "2027-02-28" };

test("leave after a leaver's last day is cancelled, and both he and his manager see why", async () => {
  const { book, request, approve, benLeavesOn, call, balance, record } = await office();
  await book("A2", "2027-01-28", "2027-02-02");
  await book("A2", "2027-02-08", "2027-02-12");
  await request("A2", "2027-03-01");
  expect((await benLeavesOn("2027-01-29"))?.notes).toContain(
    "Booked leave is cancelled after their last day: Ben Cole (A2) – 2027-01-28 to 2027-02-02; 2027-02-08 to 2027-02-12; 2027-03-01 to 2027-03-01.",
  );

  const cancelled = ["LR-0003", "LR-0002"].map((id) => ({
    request_id: id,
    status: "cancelled",
    reason,
  }));
  const cut = { request_id: "LR-0001", status: "approved", end: "2027-01-29", days: 2, reason };
  expect((await call("A2", "list_leave_requests")).requests).toMatchObject([...cancelled, cut]);
  const team = async (status: string) =>
    (await call("M2", "list_team_requests", { status })).requests;
  expect(await team("cancelled")).toMatchObject(cancelled);
  expect(await team("approved")).toMatchObject([cut]);
  expect(await team("pending")).toEqual([]);
  expect(await approve("LR-0003")).toMatchObject({ code: "rejected", error: reason });

  for (const as of ["M1", "M2"]) {
    expect((await call(as, "who_is_out", FEBRUARY)).out).toEqual([]);
    expect((await call(as, "who_is_out", { ...FEBRUARY, start: "2027-01-29" })).out).toEqual([
      { employee: "Ben Cole", start: "2027-01-28", end: "2027-01-29" },
    ]);
  }
  expect(await balance("A2")).toMatchObject({ taken: 2, pending: 0, available: 18 });
  expect(await record()).toEqual([
    "LR-0001 approved 2027-01-28 2027-01-29 2",
    "LR-0001 cancelled 2027-01-30 2027-02-02 2",
    "LR-0002 cancelled 2027-02-08 2027-02-12 5",
  ]);
  expect(await record()).toEqual([]);

  await benLeavesOn("");
  expect(await team("pending")).toMatchObject([{ request_id: "LR-0003" }]);
  expect(await balance("A2")).toMatchObject({ imported: 18, taken: 7, pending: 1, available: 10 });
});

test("the HR system is told of each move of the date, and of nothing twice", async () => {
  const { book, benLeavesOn, balance, record } = await office();
  await book("A2", "2027-01-28", "2027-02-02");
  await book("A2", "2027-02-08", "2027-02-12");
  expect(await record()).toHaveLength(2);

  await benLeavesOn("2027-01-29");
  expect(await balance("A2")).toMatchObject({ imported: 11, available: 18 });
  expect(await record()).toEqual([
    "LR-0001 cancelled 2027-01-30 2027-02-02 2",
    "LR-0002 cancelled 2027-02-08 2027-02-12 5",
  ]);
  expect(await balance("A2")).toMatchObject({ imported: 18, available: 18 });

  await benLeavesOn("2027-02-09");
  expect(await record()).toEqual([
    "LR-0001 approved 2027-01-30 2027-02-02 2",
    "LR-0002 approved 2027-02-08 2027-02-09 2",
  ]);
  await benLeavesOn("");
  expect(await record()).toEqual(["LR-0002 approved 2027-02-10 2027-02-12 3"]);
  expect(await balance("A2")).toMatchObject({ imported: 11, taken: 0, available: 11 });
});

test("what a leaver took and nobody decided goes to HR", async () => {
  const company = await office();
  await company.request("A2", "2027-01-28", "2027-02-02");
  await company.benLeavesOn("2027-01-29");
  const { call, approve } = await company.at("2027-02-15T09:00:00Z");
  expect((await call("M2", "list_team_requests")).requests).toEqual([]);
  expect((await approve("LR-0001")).code).toBe("forbidden");
  expect((await call("M1", "list_team_requests")).requests).toMatchObject([{ days: 2, reason }]);
  expect(await approve("LR-0001", "M1")).toMatchObject({ status: "approved", days: 2 });
});

test("someone who is marked as left loses the leave ahead, and a rehire does not get it back", async () => {
  const company = await office();
  await company.book("A2", "2027-01-04");
  await company.book("A2", "2027-02-08", "2027-02-12");
  await company.load({ employees: "Employee ID,Name,Status\nA2,Ben Cole,Terminated" });
  const { call, load, balance } = await company.at("2027-06-02T09:00:00Z");
  expect((await call("M2", "list_team_requests", { status: "cancelled" })).requests).toMatchObject([
    { request_id: "LR-0002" },
  ]);
  await load({ employees: "Employee ID,Name,Status,Hire Date\nA2,Ben Cole,Active,2027-06-01" });
  expect(await balance("A2")).toMatchObject({ taken: 1, available: 19 });
});
