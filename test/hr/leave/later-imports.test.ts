import { expect, test } from "vitest";
import { recordLeave } from "../../../src/hr/leave/export/recording.js";
import { leaveDeps } from "../../../src/hr/leave/store.js";
import { ANJALI, leaveCompany, MEERA, TOM } from "../../support/leave.js";

const inPune = (date: string) => `Calendar,Date,Name\nPUNE,${date},Eid`;

test("booked leave follows a holiday that is added, moved or dropped", async () => {
  const { request, decide, load, balance, call } = await leaveCompany();
  await request(MEERA, "2027-03-08", "2027-03-12");
  await request(TOM, "2027-03-08", "2027-03-12");
  await decide(ANJALI, "LR-0001");
  await load("holidays", inPune("2027-03-10"));
  expect(await balance(MEERA)).toMatchObject({ taken: 4, available: 6 });
  expect((await call(MEERA, "list_leave_requests")).requests).toMatchObject([{ days: 4 }]);
  expect((await balance(TOM)).pending).toBe(5);

  expect((await request(MEERA, "2027-03-22", "2027-03-23")).days).toBe(1);
  await load("holidays", inPune("2027-03-11"), { replace: true });
  expect(await balance(MEERA)).toMatchObject({ taken: 4, pending: 2, available: 4 });
});

test("a holiday changes neither calendar-day leave nor what the HR system was sent", async () => {
  const settings = { leave: { calendarDayTypes: ["Casual Leave"] } };
  const { core, request, decide, cancel, load, balance, call } = await leaveCompany({ settings });
  const deps = leaveDeps(core);
  await request(MEERA, "2027-03-19", "2027-03-24");
  await request(MEERA, "2027-04-05", "2027-04-06", { leave_type: "casual" });
  await decide(ANJALI, "LR-0001");
  await recordLeave(deps, () =>
    load("holidays", `${inPune("2027-03-23")}\nPune,2027-04-05,Founders' Day`),
  );
  expect((await call(MEERA, "list_leave_requests")).requests).toMatchObject([
    { days: 2 },
    { days: 3 },
  ]);
  expect((await balance(MEERA)).available).toBe(7);
  await cancel(MEERA, "LR-0001");
  expect((await balance(MEERA)).available).toBe(10);
});

test.each(["Loss of Pay", "Leave Without Pay (LWP)", "Unpaid Time Off"])(
  "an imported 0 of %s is no limit",
  async (type) => {
    const { request, importBalance } = await leaveCompany();
    await importBalance(MEERA, type, 0);
    for (const [leave_type, day] of [
      [type, "1 June"],
      ["unpaid leave", "2 June"],
    ]) {
      expect(await request(MEERA, day, day, { leave_type })).toMatchObject({
        leave_type: type,
        days: 1,
      });
    }
  },
);

test("a new joiner's days are counted before any balance is imported", async () => {
  const { load, preview, request, importBalance } = await leaveCompany();
  await load("employees", "Employee ID,Name,Calendar\n060,Noor Ali,Pune");
  const missing = "No vacation balance is loaded for you for 2027.";
  expect(await preview("060", "2027-01-25", "2027-01-27")).toMatchObject({
    days: 2,
    problem: missing,
  });
  expect(await request("060", "2027-01-25")).toMatchObject({ code: "not_found", error: missing });
  await importBalance("060", "Sick Leave", 5);
  expect((await request("060", "1 June", "1 June", { leave_type: "time off" })).error).toBe(
    "Which type of leave? Yours are: Sick Leave, Unpaid Leave.",
  );
});
