import { expect, test } from "vitest";
import { callerOf } from "../../../src/hr/people/callers.js";
import { toolContext } from "../../../src/pipeline/tool.js";
import { ANJALI, JOSE, leaveCompany, MEERA, TOM, VIKRAM } from "../../support/leave.js";

test("the confirmation has the resolved dates, the cost and what is left", async () => {
  const { core, toolbox } = await leaveCompany();
  const tool = toolbox.builtIn.find(({ name }) => name === "request_leave")!;
  const said = {
    leave_type: "earned",
    start: "22 Jan",
    end: "Wednesday",
    half_days: [{ date: "Monday", part: "afternoon" }],
  };
  expect(
    await toolbox.pipeline.prepare(tool, said, toolContext({ user: await callerOf(core, MEERA) })),
  ).toEqual({
    description:
      "Request 2.5 days of Earned Leave, Fri 22 Jan 2027 to Wed 27 Jan 2027 (only the afternoon of Mon 25 Jan 2027). It takes 2.5 days from 2027, leaving 7.5 days. It goes to Anjali Menon for approval.",
    args: {
      leave_type: "Earned Leave",
      start: "2027-01-22",
      end: "2027-01-27",
      half_days: [{ date: "2027-01-25", part: "afternoon" }],
    },
  });
});

test("a missing balance is said to be missing, with the years that exist", async () => {
  const { call, request, preview } = await leaveCompany({ now: "2026-10-01T09:00:00Z" });
  const missing = expect.stringMatching(/for 2026\. You have one for 2027\./);
  expect(await call(MEERA, "get_leave_balance")).toMatchObject({
    balances: [
      { year: 2027, available: 5.5 },
      { year: 2027, available: 10 },
    ],
    note: missing,
  });
  expect(await call(MEERA, "get_leave_balance", { year: 2026 })).toMatchObject({
    code: "not_found",
    error: missing,
  });
  expect(await request(MEERA, "2026-11-06")).toMatchObject({ code: "not_found", error: missing });
  expect(await preview(MEERA, "2026-11-06")).toMatchObject({
    days: 1,
    can_request: false,
    problem: missing,
  });
  expect((await call(MEERA, "get_leave_balance", { leave_type: "sick" })).error).toContain(
    "Casual Leave, Earned Leave, Unpaid Leave",
  );
});

test("unpaid leave needs no balance, and plain leave is the only type there is", async () => {
  const { request, call } = await leaveCompany();
  const unpaid = { leave_type: "leave without pay" };
  expect(await request(MEERA, "2027-06-01", "2027-06-30", unpaid)).toMatchObject({
    days: 22,
    balances: [],
  });
  expect(await call(MEERA, "get_leave_balance", unpaid)).toMatchObject({ ok: true, balances: [] });
  expect((await request(TOM, "1 June", "1 June", { leave_type: "time off" })).leave_type).toBe(
    "Annual Leave",
  );
  expect((await request(MEERA, "1 July", "1 July", { leave_type: "time off" })).code).toBe(
    "invalid_arguments",
  );
});

test("timestamps at the edges of a day are that day, and others are not guessed", async () => {
  const { preview } = await leaveCompany();
  expect((await preview(MEERA, "2027-03-01T00:00:00+05:30", "2027-03-02T23:59:59.999Z")).days).toBe(
    2,
  );
  expect((await preview(MEERA, "2027-03-01T20:00:00Z")).code).toBe("invalid_arguments");
});

test("a day's hours follow the employee's country", async () => {
  const { request } = await leaveCompany({
    settings: { leave: { hoursPerDayByCountry: { US: 7.6 } } },
  });
  const half_days = [{ date: "10 March", part: "morning" }];
  expect(await request(JOSE, "9 March", "10 March", { half_days })).toMatchObject({
    hours: 11.4,
    balances: [{ left: 85.1 }],
  });
});

test("dates that cannot be meant are refused by name", async () => {
  const { request, change } = await leaveCompany({ settings: { leave: { maxDaysAhead: 100 } } });
  const error = async (...args: [string, string?, object?]) => (await request(TOM, ...args)).error;
  expect(await error("2027-03-10", "2027-03-09")).toContain("before the start");
  expect(await error("2027-03-10", "9999-03-09")).toContain("longer than 550 days");
  expect(await error("2026-03-10")).toContain("over 90 days ago");
  expect(await error("2027-12-01")).toContain("over 100 days ahead");
  expect(
    await error("9 Mar", "9 Mar", { half_days: [{ date: "10 Mar", part: "morning" }] }),
  ).toContain("outside the dates");
  await change(TOM, { hire_date: "2027-01-04" });
  expect(await error("2026-12-30")).toContain("before you joined");
  await change(TOM, { calendar: null });
  expect(await error("9 Mar")).toContain("no holiday calendar");
});

test("the same words on another day are another request, and a reworded note is not", async () => {
  const { request, call, at } = await leaveCompany();
  await request(MEERA, "tomorrow");
  const nextDay = await at("2027-01-05T03:00:00Z");
  expect(await nextDay.request(MEERA, "tomorrow")).toMatchObject({
    start: "2027-01-06",
    duplicate: false,
  });
  const leave = { leave_type: "Earned Leave", start: "2027-02-01", end: "2027-02-01" };
  await call(MEERA, "request_leave", { ...leave, note: "Moving" }, "r1");
  expect(
    (await call(MEERA, "request_leave", { ...leave, note: "Moving house" }, "r1")).duplicate,
  ).toBe(true);
});

test("only its owner cancels leave, and only until it begins", async () => {
  const { request, decide, cancel, at } = await leaveCompany();
  await request(MEERA, "2027-03-01", "2027-03-03");
  await decide(ANJALI, "LR-0001");
  expect((await cancel(VIKRAM, "LR-0001")).code).toBe("not_found");
  expect((await cancel(ANJALI, "LR-0001")).code).toBe("not_found");
  expect((await decide(ANJALI, "LR-0001", "reject")).error).toBe("LR-0001 is already approved.");
  const begun = await at("2027-03-01T09:00:00Z");
  expect((await begun.cancel(MEERA, "lr-0001")).error).toContain("began on Mon 1 Mar 2027");
  expect((await begun.decide(ANJALI, "LR-0001", "reject")).status).toBe("rejected");
  expect((await begun.balance(MEERA)).available).toBe(10);
});

test("a rejected request shows its reason and can be made again", async () => {
  const { request, call } = await leaveCompany();
  await request(TOM, "2026-12-31", "2027-01-04");
  await call("040", "decide_leave", {
    request_id: "LR-0001",
    decision: "reject",
    note: "Year end",
  });
  expect(await request(TOM, "2026-12-31", "2027-01-04")).toMatchObject({ request_id: "LR-0002" });
  const list = async (as: string, args = {}) =>
    (await call(as, "list_leave_requests", args)).requests;
  expect(await list(TOM, { status: "rejected", year: 2027 })).toMatchObject([
    { start: "2026-12-31", decision_note: "Year end" },
  ]);
  expect(await list(TOM, { year: 2028 })).toEqual([]);
  expect(await list(MEERA)).toEqual([]);
});
