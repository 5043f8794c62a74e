// Imports a large company through the built CLI, then times each lookup tool on it.
// npm run bench:run -- import [employees] [months]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHelpdesk } from "../src/index.js";
import { packageFile } from "../src/runtime/package-file.js";

const [employees = 20_000, months = 24] = process.argv.slice(2).map(Number);
const CALLS = 300;
const TEAM = 10;
const POLICY_SECTIONS = 500;
const TOPICS = ["Notice period", "Sick leave", "Expenses", "Probation", "Remote work"];
const PRINT_USAGE = `data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))`;

const home = mkdtempSync(join(tmpdir(), "hrdesk-bench-"));
const env = { HRDESK_HOME: home, HRDESK_NOW: "2027-01-15T09:00:00Z", HRDESK_LOG: "silent" };
const everyone = Array.from({ length: employees }, (_, index) => index);
const idOf = (index: number): string => `E${String(index).padStart(5, "0")}`;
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

const files = {
  employees: [
    "Employee ID,Name,Email,Manager,Role,Country,Calendar,Hire Date",
    ...everyone.map(
      (i) =>
        `${idOf(i)},Person ${i},p${i}@example.com,${i ? idOf(Math.floor((i - 1) / TEAM)) : ""},employee,IN,Pune,2020-01-06`,
    ),
  ],
  balances: [
    "Employee ID,Year,Earned Leave,Casual Leave,Sick Leave",
    ...everyone.map((i) => `${idOf(i)},2027,${i % 25},5.5,10`),
  ],
  payslips: [
    "Employee ID,Period Start,Period End,Pay Date,Currency,Basic,HRA,Bonus,Gross Pay,PF,Professional Tax,Income Tax,Total Deductions,Net Pay",
    ...Array.from({ length: months }, (_, month) => everyone.map((i) => payslip(i, month))).flat(),
  ],
  holidays: ["Calendar,Date,Name", "Pune,2027-01-26,Republic Day", "Pune,2027-03-22,Holi"],
  policies: [
    "# Handbook",
    ...Array.from({ length: POLICY_SECTIONS }, (_, index) => policySection(index)),
  ],
};

function timeImport(kind: keyof typeof files, label: string = kind): object {
  const path = join(home, `${kind}.${kind === "policies" ? "md" : "csv"}`);
  writeFileSync(path, files[kind].join("\n"));
  const started = performance.now();
  const args = ["--import", PRINT_USAGE, packageFile("dist/cli/hrdesk.js"), "import", kind, path];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const usage = JSON.parse(stdout.trim().split("\n").at(-1) ?? "") as NodeJS.ResourceUsage;
  return {
    import: label,
    rows: files[kind].length - 1,
    seconds: Number(((performance.now() - started) / 1000).toFixed(1)),
    "CPU seconds": Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e5) / 10,
    "peak MB": Math.round(usage.maxRSS / 1024),
  };
}

const LOOKUPS = {
  get_my_profile: {},
  get_leave_balance: {},
  preview_leave: { leave_type: "Sick Leave", start: "2027-02-01", end: "2027-02-03" },
  list_leave_requests: {},
  list_team_requests: {},
  who_is_out: {},
  get_holidays: {},
  get_payslip: {},
  compare_payslips: {},
  get_year_to_date: { year: 2026 },
  get_next_payday: {},
  list_tickets: {},
  search_policies: { query: "what is the notice period" },
};

async function timeLookups(): Promise<object[]> {
  const desk = await createHelpdesk({ env });
  const results = [];
  for (const [tool, args] of Object.entries(LOOKUPS)) {
    const times: number[] = [];
    for (let call = 0; call < CALLS; call++) {
      // Managers, who may call every one of these.
      const as = idOf((call * 7919) % Math.floor((employees - 1) / TEAM));
      const started = performance.now();
      const result = await desk.callTool(tool, args, { as });
      times.push(performance.now() - started);
      if (!result.ok) throw new Error(`${tool}: ${JSON.stringify(result)}`);
    }
    times.sort((a, b) => a - b);
    const at = (share: number): number => Number(times[Math.floor(CALLS * share)]?.toFixed(2));
    results.push({ tool, "p50 ms": at(0.5), "p95 ms": at(0.95) });
  }
  await desk.close();
  return results;
}

try {
  const kinds = Object.keys(files) as (keyof typeof files)[];
  console.table([
    ...kinds.map((kind) => timeImport(kind)),
    timeImport("payslips", "payslips again"),
  ]);
  console.table(await timeLookups());
} finally {
  rmSync(home, { recursive: true, force: true });
}
