import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { company, sample } from "./company.js";

const calendar = (...events: string[]) =>
  `BEGIN:VCALENDAR\n${events.map((event, uid) => `BEGIN:VEVENT\nUID:${uid}\n${event.replaceAll("|", "\n")}\nEND:VEVENT\n`).join("")}END:VCALENDAR`;

describe.each(["UTC", "Pacific/Kiritimati", "America/Los_Angeles"])("on a host in %s", (zone) => {
  beforeAll(() => void vi.stubEnv("TZ", zone));
  afterAll(() => void vi.unstubAllEnvs());

  test("grouped and wide balances", async () => {
    const { load, problems, balances } = await company();
    expect(await problems("balances", sample("balances-grouped.csv"))).toContain("--year");
    await load("balances", sample("balances-grouped.csv"), { year: 2027 });
    const both = [
      "007 Casual Leave 5.5 days",
      "007 Earned Leave 10 days",
      "008 Casual Leave 8 days",
      "008 Earned Leave 14 days",
    ];
    expect(await balances()).toEqual(both);
    const wide = await load("balances", sample("balances-wide-semicolon.csv"), { year: 2027 });
    expect(wide.counts).toMatchObject({ added: 1, unchanged: 4 });
    expect(await balances()).toEqual([...both, "012 Earned Leave 21 days"]);
  });

  test("a register, and a journal without ids", async () => {
    const { load, problems, slips } = await company();
    expect(await problems("payslips", sample("payslips-register.csv"))).toContain("--currency");
    expect(await problems("payslips", sample("payslips-register.csv"), { currency: "inr" })).toBe(
      "",
    );
    expect(await slips("007")).toMatchObject([{ net: 11107500, period_start: "2026-12-01" }]);
    expect(await slips("008")).toMatchObject([{ net: 6424000, deductions: 796000 }]);

    const journal = [
      "payslips",
      sample("payslips-journal-no-ids.csv"),
      { currency: "USD" },
    ] as const;
    await load(...journal);
    expect(await slips("031")).toMatchObject([
      {
        period_start: "2026-12-14",
        period_end: "2026-12-27",
        pay_date: "2026-12-31",
        gross: 400000,
        net: 318165,
        components: [
          "earning Regular 400000",
          "deduction Federal Income Tax 51235",
          "deduction Social Security 24800",
          "deduction Medicare 5800",
        ],
      },
    ]);
    await load("employees", "Employee ID,Name\n099,Jose Nunez");
    expect(await problems(...journal)).toMatch(/more than one employee \(0\d\d, 0\d\d\)/);
  });

  test("a statement in a workbook", async () => {
    const { problems, slips, rows } = await company();
    expect(await problems("payslips", sample("payslips-statement.xlsx"))).toBe("");
    expect(await slips("007")).toMatchObject([
      { net: 11107500, currency: "INR", period_end: "2026-12-31" },
    ]);
    expect(await slips("008")).toMatchObject([{ net: 6624000 }]);
    expect(JSON.stringify(await rows("payslips"))).not.toMatch(/ABCDE|PAN/);
  });

  test("an employee master, and ambiguous dates", async () => {
    const { core, load, problems, rows } = await company([]);
    const report = await load("employees", sample("employees-master.xlsx"));
    expect(report.ignored).toEqual(["Bank Account Number"]);
    expect((await rows("employees")).map((e) => [e.id, e.hire_date, e.manager_id]).sort()).toEqual([
      ["007", "2022-04-18", "012"],
      ["008", "2023-11-06", "012"],
      ["012", "2019-07-01", null],
    ]);
    const ambiguous = sample("employees-ambiguous-dates.csv");
    expect(await problems("employees", ambiguous)).toMatch(/"Hire Date".*--date-order/);
    await load("employees", ambiguous, { dateOrder: "mdy" });
    expect(await core.people.byId("061")).toMatchObject({
      name: "Dana Reyes",
      hireDate: "2024-03-04",
    });
  });

  test("a calendar with observances, rules and cancelled events", async () => {
    const { problems, holidays } = await company([]);
    const ics = sample("holidays-with-observances.ics");
    expect(await problems("holidays", ics)).toContain("--calendar");
    expect(await problems("holidays", ics, { calendar: "Pune" })).toBe("");
    const events = calendar(
      "SUMMARY:Thanks|DTSTART;VALUE=DATE:20261126|RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH;COUNT=3|EXDATE;VALUE=DATE:20271125",
      "SUMMARY:Off|DTSTART;VALUE=DATE:20270301|STATUS:CANCELLED |  ",
      "SUMMARY:Meeting|DTSTART:20270302T090000Z|DTEND:20270302T100000Z",
      "SUMMARY:Holi|DTSTART;TZID=Asia/Kolkata:20270322T000000|DTEND;TZID=Asia/Kolkata:20270323T000000",
    );
    expect(await problems("holidays", events, { calendar: "Pune" })).toBe("");
    expect(await holidays()).toEqual([
      "2026-11-26 Thanks",
      "2027-01-26 Republic Day",
      "2027-03-22 Holi",
      "2027-10-28 Diwali, office closed",
      "2027-10-29 Diwali, office closed",
      "2028-11-23 Thanks",
    ]);
  });

  test("the gov.uk feed", async () => {
    const { load, rows } = await company([]);
    const division = (name: string, title: string, date: string) => [
      name,
      { division: name, events: [{ title, date }] },
    ];
    const feed = [
      division("england-and-wales", "Easter Monday", "2027-03-29"),
      division("scotland", "2nd January", "2027-01-04"),
    ];
    await load("holidays", JSON.stringify(Object.fromEntries(feed)));
    expect((await rows("holidays")).map((day) => `${day.calendar} ${day.date}`).sort()).toEqual([
      "england-and-wales 2027-03-29",
      "scotland 2027-01-04",
    ]);
  });
});
