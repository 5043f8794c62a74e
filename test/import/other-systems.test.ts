// Invented files in the habits of other HR systems, each with its right values.
import { expect, test } from "vitest";
import { company } from "./company.js";

test("employees", async () => {
  const { core, problems } = await company();
  for (const [file, id, expected] of [
    [
      `Associate ID,Payroll Name,Position Status,Hire/Rehire Date,Reports To Name,Work Contact: Work Email,Tax ID (SSN)
G3A,"Reyes, Dana",Active,03/14/2024,"Okafor, Grace",dana@example.com,123-45-6789`,
      "G3A",
      { name: "Dana Reyes", hireDate: "2024-03-14", managerId: "040", email: "dana@example.com" },
    ],
    [
      "Reference,Forename,Surname,Leave Date,Working Pattern\nU2,Al,Smith,30/06/2020,Mon - Thu",
      "U2",
      { name: "Al Smith", status: "left", workWeek: "Mon - Thu" },
    ],
    [
      "Worker,Worker's Manager,Work Schedule\nAl Fox (On Leave) (210),Grace Okafor (040),Standard",
      "210",
      { name: "Al Fox", managerId: "040", workWeek: "Mon-Fri" },
    ],
    [
      "Emp Code,First Name,Last Name,Weekly Off\nTerminated Employees\nZ2,Mira,.,Sunday",
      "Z2",
      { name: "Mira", status: "left", workWeek: "Sunday off" },
    ],
    [
      "Emp ID,Name,Manager,Time Zone\n62,Cy Fox,No Manager,(UTC-05:00) Eastern Time (US & Canada)",
      "62",
      { timeZone: "America/New_York" },
    ],
    ["Emp ID,Name,Manager\n63,Di Fox,Ms. Grace Okafor", "63", { managerId: "040" }],
    ['Employee #,"Last name, First name"\n61,"Fox, Bo"', "61", { name: "Bo Fox" }],
  ] as const) {
    expect(await problems("employees", file)).toBe("");
    expect(await core.people.byId(id)).toMatchObject(expected);
  }
});

test("a Role column that may hold job titles grants nothing until it is mapped", async () => {
  const { core, problems } = await company([]);
  const file = "Emp ID,Name,Role\n1,Asha Rao,HR\n2,Bo Fox,Manager";
  expect(await problems("employees", file)).toContain('--map "role=Role"');
  await problems("employees", file, { map: ["jobTitle=Role"] });
  expect(await core.people.byId("1")).toMatchObject({ role: "employee", jobTitle: "HR" });
  await problems("employees", file, { map: ["role=Role"] });
  expect(await core.people.byId("1")).toMatchObject({ role: "hr" });
});

test("balances", async () => {
  const { core, problems, balances } = await company();
  for (const [file, expected] of [
    [
      "Employee ID,Name,Leave Type,Balance\n007,Meera Joshi,Casual,5.5\n,,Earned,10\n031,,PTO,37:30",
      ["007 Casual 5.5 days", "007 Earned 10 days", "031 PTO 37.5 hours"],
    ],
    [
      "Emp Code,EL Op. Bal,EL Credit,EL Bal,Vacation Earned,Leave Without Pay\n007,4,9,10,3,2",
      ["007 EL 10 days"],
    ],
    ["All figures in hours\nEmp No,Vacation\n031,80", ["031 Vacation 80 hours"]],
    [
      "Emp No,Leave Type,Balance (Days),Balance (Hours)\n021,Annual,10,75\n031,PTO,,80",
      ["021 Annual 10 days", "031 PTO 80 hours"],
    ],
    ['Employee,Policy,Hours used,Available Hours\n"Núñez, José",PTO,8,22', ["031 PTO 22 hours"]],
    [
      "Emp No,Closing\nLeave Type: Casual\n007,5\nSick:\n007,3",
      ["007 Casual 5 days", "007 Sick 3 days"],
    ],
  ] as const) {
    await core.database.sql.deleteFrom("balances").execute();
    expect(await problems("balances", `Leave balances for 2027\n${file}`)).toBe("");
    expect(await balances()).toEqual(expected);
  }
  expect(await problems("balances", "Leave year 2026-27\nEmp No,PTO\n007,1")).toContain("--year");
  expect(await problems("balances", "Emp No,Year,PTO\n007,2027,#N/A")).toContain("error #N/A");
});

test("payslips", async () => {
  const { core, problems, slips } = await company();
  const options = { currency: "USD", period: "2027-01" };
  const plain = ["earning Basic 10000", "deduction Tax 2000"];
  for (const [file, components] of [
    [
      "Ref,Name,Period,Taxable Pay,Total Gross,PAYE,Net Pay\n31,José Núñez,10,90,100,20,80",
      ["earning Gross Pay 10000", "deduction PAYE 2000"],
    ],
    [
      "Emp ID,Regular Earnings,Overtime Earnings,Gross,Employee Taxes,Pretax Deductions,Net Pay\n031,90,10,100,-15,-5,80",
      [
        "earning Regular Earnings 9000",
        "earning Overtime Earnings 1000",
        "deduction Employee Taxes 1500",
        "deduction Pretax Deductions 500",
      ],
    ],
    [
      "Emp ID,Gross,Federal Tax,Deductions,Net Pay\n031,100,15,5,80",
      ["earning Gross Pay 10000", "deduction Federal Tax 1500", "deduction Deductions 500"],
    ],
    [
      "Emp ID,Fixed Basic,Fixed Gross,Earned Basic,Earned Gross,PF Wages,PF,Total Ded.,Round Off,Net Payable\n031,110,110,100.40,100.40,90,20,20,-0.40,80",
      ["earning Earned Basic 10040", "deduction PF 2000", "deduction Round Off 40"],
    ],
    [
      "Emp ID,Basic,Payee,SS#,Tax Office,Tax,Net Pay\n031,100,50100123456,123456789,987654321,20,80",
      plain,
    ],
    [
      "Emp ID,Component,Type,Amount\n031,Basic,Earning,100\n031,Tax,Deduction,-20\n031,PF,Employer Contribution,12\n031,Payee,Info,50100123456",
      plain,
    ],
    [
      "Emp ID,Pay Element,Amount\n031,Basic,100\n031,Gross Pay,100\n031,Tax,20\n031,Net Pay,80",
      plain,
    ],
    [
      "Emp ID,Component,Type,Amount\n031,OT,Earning,50\n008,OT,Earning,1\n031,OT,Earning,30",
      ["earning OT 5000", "earning OT 3000"],
    ],
  ] as const) {
    await core.database.sql.deleteFrom("payslips").execute();
    expect(await problems("payslips", file, options), file).toBe("");
    expect(await slips("031")).toMatchObject([{ period_end: "2027-01-31", net: 8000, components }]);
  }
  for (const [file, cause] of [
    ["Emp ID,Name,Gross,Net Pay\n007,Vikram Rao,100,80", /name is that of 008/],
    ["Emp ID,Basic,Branch,Net Pay\n031,100,4100,80", /add up/],
    ["Emp ID,Component,Amount\n031,Basic,100\n031,Tax,20", /Type column/],
    [
      "Emp ID,Component,Type,Amount\n031,Basic,Earning,100\n031,Tax,Deduction,20\n031,Net Pay,Total,81",
      /add up/,
    ],
  ] as const) {
    expect(await problems("payslips", file, options)).toMatch(cause);
  }
});

const ics = (...lines: string[]) =>
  [
    "BEGIN:VCALENDAR",
    "BEGIN:VEVENT",
    "UID:1",
    "SUMMARY:A",
    ...lines,
    "END:VEVENT",
    "END:VCALENDAR",
  ].join("\r\n");

test("holidays", async () => {
  const { core, problems, rows } = await company();
  for (const [file, expected] of [
    ["Holiday List 2027\nCode,Name,Date\nH1,A,26-Jan\nH2,B (Optional),22-Mar", ["Pune 2027-01-26"]],
    [
      "Holiday,Date,Remarks\nA,28-29 Oct 2027,\nB,1 Nov 2027,Optional\nC,24 Dec 2027 to 25 Dec 2027,",
      ["Pune 2027-10-28", "Pune 2027-10-29", "Pune 2027-12-24", "Pune 2027-12-25"],
    ],
    [
      "Subject,Start Date,End Date,End Time\nA,1/26/2027,1/27/2027,12:00:00 AM",
      ["Pune 2027-01-26"],
    ],
    ["Date,Holiday,Pune,Goa\n2027-01-26,A,✓,✓\n2027-11-01,B,X,✓", ["Pune 2027-01-26"]],
    ["Date,Holiday,Pune,Goa\n2027-01-26,A,X,X\n2027-11-01,B,,X", ["Pune 2027-01-26"]],
    [
      "Holiday,Date,Observed Date\nA,07/04/2027,07/05/2027\nB,11/25/2027,",
      ["Pune 2027-07-05", "Pune 2027-11-25"],
    ],
    ["Holiday,Date\nA,2027-01-26\nOptional Holidays (any two):\nB,2027-03-22", ["Pune 2027-01-26"]],
    [
      'Name,Date,Is Optional,Location\nA,2027-01-26,No,"Pune, Goa"\nB,2027-03-22,Yes,Pune\nC,2027-10-02,No,All',
      ["Goa 2027-01-26", "Goa 2027-10-02", "Pune 2027-01-26", "Pune 2027-10-02"],
    ],
    [
      ics("DTSTART:20271028T183000Z", "DTEND:20271029T183000Z", "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"),
      ["Pune 2027-10-29"],
    ],
    [
      ics(
        "DTSTART;VALUE=DATE:20260403",
        "RDATE;VALUE=DATE:20270326,20280414",
        "EXDATE;VALUE=DATE:20280414",
      ),
      ["Pune 2026-04-03", "Pune 2027-03-26"],
    ],
  ] as const) {
    await core.database.sql.deleteFrom("holidays").execute();
    expect(await problems("holidays", file, { calendar: "Pune" }), file).toBe("");
    const stored = (await rows("holidays")).map(({ calendar, date }) => `${calendar} ${date}`);
    expect(stored.sort(), file).toEqual(expected);
  }
});
