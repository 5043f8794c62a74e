// Times the leave lookups in a large company, and bookings during an export: npm run bench:run -- leave [employees]
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadConfig } from "../src/app/config.js";
import { type Core, openRealCore } from "../src/app/core.js";
import { openToolbox, type Toolbox } from "../src/app/toolbox.js";
import { addDays, datesIn } from "../src/common/dates.js";
import { packageFile } from "../src/common/package-file.js";
import { demoHolidays } from "../src/hr/calendar/demo.js";
import { toRow } from "../src/hr/leave/queries.js";
import { callerOf } from "../src/hr/people/callers.js";
import type { ToolResult } from "../src/pipeline/result.js";

const EMPLOYEES = Number(process.argv[2] ?? 20_000);
const REQUESTS_EACH = 10;
const TEAM_SIZE = 10;
const CALLS = 100;

const isHr = (index: number): boolean => index >= EMPLOYEES - CALLS;

const isLeaver = (index: number): boolean => index >= CALLS && !isHr(index) && index % 20 === 0;

async function addEmployee({ database: { sql } }: Core, index: number): Promise<void> {
  const id = `E${index}`;
  await sql
    .insertInto("employees")
    .values({
      id,
      name: `Person ${index}`,
      email: null,
      manager_id: index === 0 ? null : `E${Math.floor((index - 1) / TEAM_SIZE)}`,
      role: isHr(index) ? "hr" : "employee",
      country: "GB",
      time_zone: "Europe/London",
      calendar: "London",
      work_week: "Mon-Fri",
      hire_date: addDays("2020-01-01", index % 2000),
      leaving_date: isLeaver(index) ? addDays("2027-01-01", index % 365) : null,
      status: "active",
      job_title: null,
      department: null,
    })
    .execute();
  await sql
    .insertInto("balances")
    .values({
      employee_id: id,
      leave_type_key: "annual",
      leave_type: "Annual",
      year: 2027,
      thousandths: 40_000,
      unit: "days",
    })
    .execute();
  const requests = Array.from({ length: REQUESTS_EACH }, (_, turn) => {
    const start = addDays("2027-01-01", turn * 35 + (index % 30));
    const range = { start, end: addDays(start, 2) };
    const row = toRow(`LR-${index * REQUESTS_EACH + turn}`, {
      ...range,
      employeeId: id,
      leaveType: "Annual",
      claim: { days: datesIn(range).map((date) => ({ date })), calendar: "London" },
      hoursPerDay: 8,
      unit: "days",
      note: null,
      requestedOn: start,
    });
    const isPending = turn === REQUESTS_EACH - 1 && index % 5 === 0;
    return isPending ? row : { ...row, status: "approved" as const };
  });
  await sql.insertInto("leave_requests").values(requests).execute();
}

/** Books leave in this process while another one marks every request as recorded. */
async function bookDuringExport(core: Core, toolbox: Toolbox): Promise<void> {
  const args = [packageFile("dist/cli/hrdesk.js"), "export", "leave", "--mark-recorded"];
  const started = performance.now();
  const child = spawn(process.execPath, args, {
    env: { ...env, HRDESK_HOME: home },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const day = { leave_type: "unpaid", start: "2027-12-30", end: "2027-12-30" };
  const times: number[] = [];
  for (let index = 0; child.exitCode === null && child.signalCode === null; index++) {
    await sleep(100);
    if (isLeaver(index)) continue;
    const user = await callerOf(core, `E${index}`);
    times.push(await timed(() => toolbox.callTool("request_leave", day, { user })));
  }
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  console.log(`request_leave during an export of ${seconds} s: ${summary(times)}`);
}

async function timed(call: () => Promise<ToolResult>): Promise<number> {
  const started = performance.now();
  const result = await call();
  if (!result.ok) throw new Error(result.error);
  return performance.now() - started;
}

function summary(times: number[]): string {
  times.sort((a, b) => a - b);
  const at = (share: number): string => times[Math.ceil(times.length * share) - 1]!.toFixed(1);
  return `p50 ${at(0.5)} ms, p95 ${at(0.95)} ms, at most ${at(1)} ms`;
}

const env = { HRDESK_NOW: "2027-06-01T09:00:00Z" };
const home = mkdtempSync(join(tmpdir(), "hrdesk-bench-"));
const core = await openRealCore(loadConfig({ home, env }));
try {
  await core.database.transaction(async () => {
    await core.database.sql.insertInto("holidays").values(demoHolidays(2027)).execute();
    for (let index = 0; index < EMPLOYEES; index++) await addEmployee(core, index);
  });
  const toolbox = openToolbox(core);
  const lookups: [string, object, "manager" | "hr"][] = [
    ["get_leave_balance", {}, "manager"],
    ["get_holidays", {}, "manager"],
    ["preview_leave", { leave_type: "vacation", start: "20 Dec", end: "24 Dec" }, "manager"],
    ["list_leave_requests", {}, "manager"],
    ["list_team_requests", {}, "manager"],
    ["list_team_requests", { status: "approved" }, "manager"],
    ["who_is_out", {}, "manager"],
    ["list_team_requests", {}, "hr"],
    ["list_team_requests", { status: "approved" }, "hr"],
    ["who_is_out", {}, "hr"],
  ];
  for (const [name, args, role] of lookups) {
    const times: number[] = [];
    for (let call = 0; call < CALLS; call++) {
      const user = await callerOf(core, `E${role === "hr" ? EMPLOYEES - 1 - call : call}`);
      times.push(await timed(() => toolbox.callTool(name, args, { user })));
    }
    console.log(`${name} ${JSON.stringify(args)} as ${role}: ${summary(times)}`);
  }
  await bookDuringExport(core, toolbox);
} finally {
  await core.close();
  rmSync(home, { recursive: true });
}
