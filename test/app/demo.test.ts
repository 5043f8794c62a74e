import { expect, test } from "vitest";
import { demoHolidays } from "../../src/hr/calendar/demo.js";
import { freshEnv } from "../support/home.js";
import { testToolbox } from "../support/toolbox.js";

async function demoAt(env: Record<string, string>, now: string) {
  const desk = await testToolbox({ env: { ...env, HRDESK_NOW: now } });
  const slips = await desk.core.database.sql
    .selectFrom("payslips")
    .selectAll()
    .orderBy("period_end", "desc")
    .execute();
  return { ...desk, slips };
}

test("payslips run up to last month, as the clock moves on and back", async () => {
  const env = await freshEnv();
  for (const [now, last] of [
    ["2026-10-01T09:00:00Z", "2026-09-30"],
    ["2028-03-15T09:00:00Z", "2028-02-29"],
    ["2026-01-15T09:00:00Z", "2025-12-31"],
  ]) {
    const { slips } = await demoAt(env, now);
    const [latest, before] = slips.filter((slip) => slip.employee_id === "E1042");
    expect(slips[0].period_end).toBe(last);
    expect(latest.net).not.toBe(before.net);
    expect(slips.filter((slip) => slip.gross - slip.deductions !== slip.net)).toEqual([]);
  }
});

test.each([
  ["London", 2027, "01-01 03-26 03-29 05-03 05-31 08-30 12-27 12-28"],
  ["London", 2022, "01-03 04-15 04-18 05-02 05-30 08-29 12-27 12-26"],
  ["London", 2049, "01-01 04-16 04-19 05-03 05-31 08-30 12-27 12-28"],
  ["New York", 2026, "01-01 01-19 02-16 05-25 06-19 07-03 09-07 11-26 12-25"],
  ["Pune", 2031, "01-26 05-01 08-15 10-02 12-25"],
])("the holidays of %s in %i", (calendar, year, dates) => {
  const rows = demoHolidays(year).filter((row) => row.calendar === calendar);
  expect(rows.map(({ date }) => date.slice(5)).join(" ")).toBe(dates);
});

test("Priya has 12 days each year, and what was booked outlives the clock's moves", async () => {
  const env = await freshEnv();
  const first = await demoAt(env, "2026-10-01T09:00:00Z");
  expect((await first.call("E1042", "list_leave_requests")).requests).toEqual([]);
  await first.call("E1042", "request_leave", {
    leave_type: "earned",
    start: "6 Nov",
    end: "10 Nov",
  });
  await first.call("E1001", "decide_leave", { request_id: "LR-0001", decision: "approve" });

  const { call } = await demoAt(env, "2030-12-31T09:00:00Z");
  for (const [year, available] of [
    [2026, 10],
    [2027, 12],
    [2031, 12],
  ]) {
    expect(
      (await call("E1042", "get_leave_balance", { leave_type: "earned", year })).balances,
    ).toMatchObject([{ available }]);
  }
  expect((await call("E1001", "list_team_requests")).requests).toMatchObject([
    { employee_id: "E1042" },
    { employee_id: "E1043", start: "2031-01-15" },
  ]);
});
