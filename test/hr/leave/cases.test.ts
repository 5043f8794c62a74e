import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { recordLeave } from "../../../src/hr/leave/export/recording.js";
import { leaveDeps } from "../../../src/hr/leave/store.js";
import { callerOf } from "../../../src/hr/people/callers.js";
import { toolContext } from "../../../src/pipeline/tool.js";
import {
  ANJALI,
  GRACE,
  ISLA,
  JOSE,
  leaveCompany,
  MEERA,
  SAMIR,
  TOM,
  VIKRAM,
} from "../../support/leave.js";

const half = (date: string, part: string) => ({ half_days: [{ date, part }] });

describe.each([
  ["UTC", 0],
  ["America/Los_Angeles", 480],
  ["Pacific/Kiritimati", -840],
])("on a host in %s", (zone, offset) => {
  beforeAll(() => {
    vi.stubEnv("TZ", zone);
    if (new Date("2027-01-01").getTimezoneOffset() !== offset) throw new Error("TZ had no effect.");
  });
  afterAll(() => void vi.unstubAllEnvs());

  test("days are counted by each person's own week and calendar", async () => {
    const { preview, load } = await leaveCompany();
    const vikramWorks = (week: string) =>
      load("employees", `Employee ID,Name,Work Week\n${VIKRAM},Vikram Rao,"${week}"`);
    const days = async (...args: Parameters<typeof preview>) => (await preview(...args)).days;
    expect(await days(MEERA, "2026-11-06", "2026-11-10")).toBe(2);
    expect(await days(MEERA, "2027-01-22", "2027-01-27", half("2027-01-26", "morning"))).toBe(3);
    expect(await days(VIKRAM, "2027-02-06", "2027-02-12")).toBe(6);
    expect(await days(SAMIR, "2027-02-07", "2027-02-11")).toBe(5);
    expect(await days(ISLA, "2027-03-29", "2027-04-02")).toBe(5);
    expect(await days(TOM, "2027-03-29", "2027-04-02")).toBe(4);
    await vikramWorks("Sundays and the 2nd and 4th Saturdays off");
    expect(await days(VIKRAM, "2027-01-29", "2027-02-01")).toBe(3);
    expect(await days(VIKRAM, "2027-02-12", "2027-02-15")).toBe(2);
    await vikramWorks("Mon-Fri, Saturday mornings");
    expect(await days(VIKRAM, "2027-02-08", "2027-02-14")).toBe(5.5);
  });

  test("half days on a holiday and on a day that is half booked", async () => {
    const { request, balance } = await leaveCompany();
    const [holiday, day] = ["2027-01-26", "2027-02-10"];
    expect((await request(MEERA, holiday, holiday, half(holiday, "morning"))).error).toMatch(
      /nothing to book.*Republic Day/,
    );
    expect(await request(MEERA, day, day, half(day, "morning"))).toMatchObject({ days: 0.5 });
    const refused = { code: "rejected", error: expect.stringContaining("LR-0001") };
    expect(
      await request(MEERA, day, day, { ...half(day, "morning"), leave_type: "casual" }),
    ).toMatchObject(refused);
    expect(await request(MEERA, day)).toMatchObject(refused);
    expect(await request(MEERA, day, day, half(day, "afternoon"))).toMatchObject({ days: 0.5 });
    expect((await balance(MEERA)).available).toBe(9);
  });

  test("each day is charged to its own year, whenever it is approved", async () => {
    const december = await leaveCompany({ now: "2026-12-01T09:00:00Z" });
    expect(await december.request(TOM, "2026-12-24", "2027-01-05")).toMatchObject({
      days: 6,
      balances: [
        { year: 2026, cost: 4, left: 0 },
        { year: 2027, cost: 2, left: 23 },
      ],
    });
    await december.cancel(TOM, "LR-0001");
    await december.request(TOM, "2026-12-29", "2026-12-30");
    const { decide, balance } = await december.at("2027-01-04T09:00:00Z");
    await decide(GRACE, "LR-0002");
    expect(await balance(TOM, 2026)).toMatchObject({ taken: 2, available: 2 });
    expect(await balance(TOM, 2027)).toMatchObject({ taken: 0, available: 25 });
  });

  test("pending leave is held, and cancelled leave can be booked anew", async () => {
    const { request, cancel } = await leaveCompany();
    const march = () => request(MEERA, "2027-03-01", "2027-03-08");
    expect(await march()).toMatchObject({ request_id: "LR-0001", days: 6, duplicate: false });
    expect(await march()).toMatchObject({ request_id: "LR-0001", duplicate: true });
    expect((await request(MEERA, "2027-04-05", "2027-04-09")).error).toContain("4 days available");
    await cancel(MEERA, "LR-0001");
    expect(await march()).toMatchObject({ request_id: "LR-0002", duplicate: false });
  });

  test("calendar-day types, hours, and the employee's own tomorrow", async () => {
    const settings = { leave: { calendarDayTypes: ["casual leave"] } };
    const { request, preview, balance } = await leaveCompany({
      now: "2027-03-09T20:00:00Z",
      settings,
    });
    expect(
      await request(MEERA, "2027-03-12", "2027-03-15", { leave_type: "Casual Leave" }),
    ).toMatchObject({ days: 4 });
    expect(await request(JOSE, "2027-03-09", "2027-03-10")).toMatchObject({ days: 2, hours: 16 });
    expect(await balance(JOSE)).toMatchObject({ unit: "hours", available: 80.5 });
    expect((await preview(MEERA, "Tomorrow")).start).toBe("2027-03-11");
    expect((await preview(JOSE, "Tomorrow")).start).toBe("2027-03-10");
  });

  test("a year with no holidays loaded is unknown", async () => {
    const { core, toolbox, call, request } = await leaveCompany();
    const [, isWorkingDay] = core.hr().calendar.serverTools;
    const context = toolContext({ user: await callerOf(core, MEERA) });
    const unknown = {
      ok: false,
      code: "not_found",
      hint: expect.stringContaining("HR can load 2028"),
    };
    expect(await toolbox.pipeline.call(isWorkingDay, { day: "2028-03-01" }, context)).toMatchObject(
      unknown,
    );
    expect(await call(MEERA, "get_holidays", { year: 2028 })).toMatchObject(unknown);
    expect(await request(MEERA, "2027-12-30", "2028-01-04")).toMatchObject(unknown);
  });

  test("managers decide for their own team, and HR for those with no manager", async () => {
    const { request, decide, change } = await leaveCompany();
    for (const id of [ANJALI, ISLA, GRACE]) await request(id, "2027-03-01");
    expect((await decide(ANJALI, "LR-0001")).code).toBe("forbidden");
    expect((await decide(ANJALI, "LR-0002")).code).toBe("forbidden");
    expect((await decide(GRACE, "LR-0002")).code).toBe("forbidden");
    expect((await decide(GRACE, "LR-0003")).code).toBe("forbidden");
    expect((await decide(ANJALI, "LR-0003")).code).toBe("forbidden");
    await change(SAMIR, { role: "hr" });
    expect((await decide(SAMIR, "LR-0003")).status).toBe("approved");
  });

  test("someone who has left cannot be acted as", async () => {
    const { call } = await leaveCompany();
    await expect(call("050", "get_payslip")).rejects.toThrow("has left the company");
  });

  test("leave booked here is charged once, before and after it is recorded", async () => {
    const { core, request, decide, balance, importBalance } = await leaveCompany();
    const deps = leaveDeps(core);
    await request(MEERA, "2027-03-01", "2027-03-03");
    await decide(ANJALI, "LR-0001");
    await importBalance(MEERA, "earned leave", 10);
    expect((await balance(MEERA)).available).toBe(7);
    await recordLeave(deps, async () => {});
    expect((await balance(MEERA)).available).toBe(7);
    await importBalance(MEERA, "earned leave", 7);
    expect((await balance(MEERA)).available).toBe(7);
  });
});
