import { expect, test } from "vitest";
import { company } from "./company.js";

const PAY = "Employee ID,Period Start,Period End,Pay Date,Currency,Basic,Bonus,Gross,Net Pay\n";
const slip = (paid: string, basic: number, bonus = 0, end = "2026-12-31") =>
  `031,2026-12-01,${end},2026-12-${paid},USD,${basic},${bonus},${basic + bonus},${basic + bonus}`;

test("a corrected slip takes the stored one's place, and a second run stands beside it", async () => {
  const { load, slips } = await company();
  for (const [rows, replace, said, stored] of [
    [[slip("23", 3000)], false, /^$/, "23:3000"],
    [[slip("24", 3000)], false, /already has a payslip.*--replace/, "23:3000"],
    [[slip("23", 3000, 0, "2026-12-30")], false, /already has a payslip/, "23:3000"],
    [[slip("24", 3100)], true, /replaced.*12-23 → .*12-24/, "24:3100"],
    [[slip("30", 0, 2900)], true, /More than one payslip/, "24:3100 30:2900"],
    [[slip("29", 0, 2900)], true, /replaced/, "24:3100 29:2900"],
    [[slip("24", 3100), slip("31", 3100)], true, /More than one/, "24:3100 29:2900 31:3100"],
    [[slip("15", 3050)], false, /More than one/, "15:3050 24:3100 29:2900 31:3100"],
  ] as const) {
    const { notes, problems } = await load("payslips", PAY + rows.join("\n"), { replace });
    expect([...notes, ...problems.map(({ message }) => message)].join("\n")).toMatch(said);
    const kept = (await slips("031")).map(
      (each) => `${each.pay_date.slice(8)}:${each.gross / 100}`,
    );
    expect(kept.sort().join(" ")).toBe(stored);
  }
});

test("the totals of a file with a row for each component are checked", async () => {
  const { problems } = await company();
  const lines = `Emp ID,Component,Type,Amount
031,Basic,Earning,100\n031,Tax,Deduction,20\n008,Basic,Earning,50\n008,Tax,Deduction,7\n`;
  const check = (totals: string) =>
    problems("payslips", lines + totals, { currency: "USD", period: "2026-12" });
  expect(await check("Total,,,177")).toBe("");
  expect(await check("Total,,Earning,150\nTotal,,Deduction,27\nTotal,Net,,123")).toBe("");
  expect(await check("Total,,,260")).toMatch(/^6: The totals row disagrees/);
});

test("headers in camelCase, PascalCase and snake_case read as those with spaces", async () => {
  const { load } = await company();
  const spellings = [
    (words: string[]) => words.join(""),
    (words: string[]) => words.join("").replace(/^./, (first) => first.toLowerCase()),
    (words: string[]) => words.join("_").toLowerCase(),
  ];
  for (const [kind, header, row] of [
    ["employees", "Employee Id,Job Title,Bank Code,Last Working Day", "007,Cook,1,2027-01-29"],
    ["balances", "Employee Id,Sick Leave,Sick Leave Taken,Vacation Hours", "007,4,1,12"],
    [
      "payslips",
      "Employee Id,Days Worked,Basic Pay,Gross Pay,Income Tax,Employer Pension,Net Pay",
      "007,21,9,9,2,1,7",
    ],
    ["holidays", "Holiday Name,Holiday Date,Is Optional", "A,2027-01-26,No"],
  ] as const) {
    const options = { year: 2027, currency: "INR", calendar: "Pune", dryRun: true };
    const read = (labels: string) =>
      load(kind, `${labels}\n${row}`, {
        ...options,
        ...(kind === "payslips" && { period: "2027-01" }),
      });
    const spaced = await read(header);
    expect(spaced.problems).toEqual([]);
    for (const spell of spellings)
      expect(
        await read(
          header
            .split(",")
            .map((label) => spell(label.split(" ")))
            .join(),
        ),
      ).toEqual(spaced);
  }
});

test("a near miss joins its leave type, and a different type does not", async () => {
  const { load, balances } = await company();
  const types = (rows: string) =>
    load("balances", `Employee ID,Leave Type,Balance\n${rows}`, { year: 2027 });
  await types(
    "007,Casual Leave,1\n008,Casual Leave,1\n012,Causal Leave,1\n007,Maternity,1\n007,CL,1",
  );
  const { notes } = await types("007,Casual,2\n007,Paternity,2\n007,EL,2\n008,casual-leave,2");
  expect(notes).toContain('New leave types: "Paternity", "EL".');
  expect((await balances()).map((line) => line.replace(" days", "")).join()).toBe(
    "007 CL 1,007 Casual Leave 2,007 EL 2,007 Maternity 1,007 Paternity 2,008 Casual Leave 2,012 Casual Leave 1",
  );
});

test("a leave year from April is never taken for a calendar year in silence", async () => {
  const { load, problems } = await company();
  const year = { year: 2027, dryRun: true };
  for (const file of [
    "Employee ID,Leave Year,PTO\n007,2026-27,6",
    "Employee ID,From Date,To Date,PTO\n007,2026-04-01,2027-03-31,6",
  ])
    expect(await problems("balances", file, year)).toContain("not a calendar year");
  for (const [file, isNoted] of [
    ["Leave balances, April 2026 to March 2027\nEmployee ID,PTO\n007,6", true],
    ["Employee ID,Fiscal Year,PTO\n007,FY26/27,6", true],
    [
      "Balances as of 2026-12-31\nEmployee ID,From Date,To Date,PTO\n007,2027-01-01,2027-12-31,6",
      false,
    ],
  ] as const) {
    const { ok, notes } = await load("balances", file, year);
    expect([ok, notes.join().includes("calendar year")], file).toEqual([true, isNoted]);
  }
});
