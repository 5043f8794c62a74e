import type { ImportKind } from "../../src/app/imports/index.js";

export const TEAM = 10;
const POLICY_SECTIONS = 500;
const TOPICS = ["Notice period", "Sick leave", "Expenses", "Probation", "Remote work"];

export const idOf = (index: number): string => `E${String(index).padStart(5, "0")}`;
const money = (paise: number): string => (paise / 100).toFixed(2);

function payslip(index: number, month: number): string {
  const [start, end] = [Date.UTC(2026, 11 - month, 1), Date.UTC(2026, 12 - month, 0)].map((day) =>
    new Date(day).toISOString().slice(0, 10),
  );
  const earnings = [
    4_000_000 + index * 137,
    1_600_000 + index * 53,
    (index * month * 7919) % 500_000,
  ];
  const deductions = [
    480_000 + index * 17,
    20_000,
    300_000 + ((index * 31 + month * 977) % 400_000),
  ];
  const [gross = 0, taken = 0] = [earnings, deductions].map((all) => all.reduce((a, b) => a + b));
  return [
    idOf(index),
    start,
    end,
    end,
    "INR",
    ...[...earnings, gross, ...deductions, taken, gross - taken].map(money),
  ].join();
}

function policySection(index: number): string {
  const topic = TOPICS[index % TOPICS.length];
  return `## ${topic}, office ${index}\n\n${topic} is agreed with your manager. Give ${index % 90} days of notice in writing.\n`;
}

/** The lines of each file. The first employee is HR. */
export function companyFiles(employees: number, months: number): Record<ImportKind, string[]> {
  const everyone = Array.from({ length: employees }, (_, index) => index);
  return {
    employees: [
      "Employee ID,Name,Email,Manager,Role,Country,Calendar,Hire Date",
      ...everyone.map(
        (i) =>
          `${idOf(i)},Person ${i},p${i}@example.com,${i ? idOf(Math.floor((i - 1) / TEAM)) : ""},${i ? "employee" : "hr"},IN,Pune,2020-01-06`,
      ),
    ],
    balances: [
      "Employee ID,Year,Earned Leave,Casual Leave,Sick Leave",
      ...everyone.map((i) => `${idOf(i)},2027,${i % 25},5.5,10`),
    ],
    payslips: [
      "Employee ID,Period Start,Period End,Pay Date,Currency,Basic,HRA,Bonus,Gross Pay,PF,Professional Tax,Income Tax,Total Deductions,Net Pay",
      ...Array.from({ length: months }, (_, month) =>
        everyone.map((i) => payslip(i, month)),
      ).flat(),
    ],
    holidays: ["Calendar,Date,Name", "Pune,2027-01-26,Republic Day", "Pune,2027-03-22,Holi"],
    policies: [
      "# Handbook",
      ...Array.from({ length: POLICY_SECTIONS }, (_, index) => policySection(index)),
    ],
  };
}
