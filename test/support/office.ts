import { loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import { importFile, type ImportKind } from "../../src/app/imports/index.js";
import type { HelpdeskOptions } from "../../src/index.js";
import { hrdesk } from "./cli.js";
import { testDesk } from "./desk.js";
import { freshEnv } from "./home.js";

/** Mara is HR, and Milo manages the others. Ben is in Los Angeles, and Di starts in Auckland in March. */
const FILES = {
  employees: `Employee ID,Name,Manager,Role,Country,Time Zone,Calendar,Hire Date
M1,Mara Vale,,hr,GB,Europe/London,Office,2020-01-06
M2,Milo Fenn,M1,employee,GB,Europe/London,Office,2020-01-06
A1,Ada Birch,M2,employee,GB,Europe/London,Office,2020-01-06
A2,Ben Cole,M2,employee,US,America/Los_Angeles,Office,2020-01-06
A4,Di Eads,M2,employee,NZ,Pacific/Auckland,Office,2027-03-01`,
  balances: `Employee ID,Leave Type,Year,Balance,Unit
A1,Annual Leave,2027,20,days
A1,Lieu,2027,80,hours
A2,Annual Leave,2027,20,days`,
  holidays: `Calendar,Date,Name
Office,2027-01-01,New Year
Office,2027-12-27,Christmas Day (substitute)`,
};

type Env = Record<string, string>;

/** What `hrdesk import` does, without the cost of a process. Gives the last file's report. */
async function load(env: Env, files: Partial<Record<ImportKind, string>>, options = {}) {
  const core = await openRealCore(loadConfig({ env }));
  let report;
  try {
    for (const [kind, csv] of Object.entries(files) as [ImportKind, string][]) {
      const file = { kind, fileName: `${kind}.csv`, bytes: Buffer.from(csv), options };
      report = await importFile(core, file);
      if (!report.ok) throw new Error(JSON.stringify(report.problems));
    }
    return report;
  } finally {
    await core.close();
  }
}

/** A small imported company on 4 January 2027, used only as its people and its operator would. */
export async function office(options: HelpdeskOptions = {}) {
  const env = await freshEnv({ HRDESK_NOW: "2027-01-04T09:00:00Z" });
  await load(env, FILES);
  return officeOf(env, options);
}

async function officeOf(env: Env, options: HelpdeskOptions) {
  const desk = await testDesk({ ...options, env });
  // oxlint-disable-next-line typescript/no-explicit-any
  const call = (as: string, tool: string, args = {}): Promise<any> =>
    desk.callTool(tool, args, { as });
  const request = (as: string, start: string, end = start, more = {}) =>
    call(as, "request_leave", { leave_type: "annual", start, end, ...more });
  const approve = (request_id: string, as = "M2") =>
    call(as, "decide_leave", { request_id, decision: "approve" });
  return {
    env,
    desk,
    call,
    request,
    approve,
    book: async (as: string, start: string, end = start) =>
      approve((await request(as, start, end)).request_id),
    balance: async (as: string, leave_type = "annual") =>
      (await call(as, "get_leave_balance", { leave_type })).balances[0],
    load: (files: Parameters<typeof load>[1], options = {}) => load(env, files, options),
    benLeavesOn: (date: string) =>
      load(env, { employees: `Employee ID,Name,Leaving Date\nA2,Ben Cole,${date}` }),
    /** Runs `export leave --mark-recorded`, and gives each row's id, status, start, end and days. */
    async record() {
      const { stdout } = await hrdesk(["export", "leave", "--mark-recorded"], env);
      const rows = stdout.trim().split("\n").slice(1);
      return rows.map((row) => [0, 1, 6, 7, 9].map((at) => row.split(",")[at]).join(" "));
    },
    at: (now: string) => officeOf({ ...env, HRDESK_NOW: now }, options),
  };
}
