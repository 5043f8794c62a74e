// Imports a large company through the built CLI, then times each lookup tool on it.
// npm run bench:run -- import [employees] [months]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../src/common/package-file.js";
import { createHelpdesk } from "../src/index.js";
import { companyFiles, idOf, TEAM } from "./support/company-files.js";

const [employees = 20_000, months = 24] = process.argv.slice(2).map(Number);
const CALLS = 300;
const PRINT_USAGE = `data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))`;

const home = mkdtempSync(join(tmpdir(), "hrdesk-bench-"));
const env = { HRDESK_HOME: home, HRDESK_NOW: "2027-01-15T09:00:00Z", HRDESK_LOG: "silent" };
const files = companyFiles(employees, months);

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
