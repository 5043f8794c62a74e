import type { ConfigOptions } from "../../src/app/config.js";
import { importFile, type ImportKind, type ImportOptions } from "../../src/app/imports/index.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { toolContext } from "../../src/pipeline/tool.js";
import { importedEnv } from "./company.js";
import { testToolbox } from "./toolbox.js";

export const [MEERA, VIKRAM, ANJALI, TOM, ISLA, JOSE, SAMIR, GRACE] =
  "007 008 012 021 022 031 035 040".split(" ");

/** examples/company, imported, with short ways to use and change it. */
export async function leaveCompany({
  now = "2027-01-04T09:00:00Z",
  settings = {} as ConfigOptions["settings"],
  kinds = ["employees", "balances", "holidays"] as readonly ImportKind[],
} = {}) {
  return reopen(await importedEnv({ HRDESK_NOW: now }, kinds), settings);
}

async function reopen(env: Record<string, string>, settings: ConfigOptions["settings"]) {
  const desk = await testToolbox({ env, settings });
  const { call } = desk;
  const { sql } = desk.core.database;
  const leave =
    (tool: string) =>
    (as: string, start: string, end = start, more = {}) =>
      call(as, tool, { leave_type: "vacation", start, end, ...more });
  async function load(kind: ImportKind, csv: string, options: ImportOptions = {}) {
    const bytes = Buffer.from(csv);
    const report = await importFile(desk.core, { kind, fileName: "file.csv", bytes, options });
    if (!report.ok) throw new Error(JSON.stringify(report.problems));
  }
  return {
    ...desk,
    load,
    preview: leave("preview_leave"),
    request: leave("request_leave"),
    cancel: (as: string, request_id: unknown) => call(as, "cancel_leave", { request_id }),
    decide: (as: string, request_id: unknown, decision = "approve") =>
      call(as, "decide_leave", { request_id, decision }),
    move: (as: string, request_id: unknown, dates: object, requestId?: string) =>
      call(as, "change_leave", { request_id, ...dates }, requestId),
    record: (as: string, employee_id: string, start: string, end = start, more = {}) =>
      leave("record_leave")(as, start, end, { employee_id, ...more }),
    /** What a confirmation would show and then run. */
    async confirmation(as: string, name: string, args: object) {
      const tool = desk.toolbox.builtIn.find((one) => one.name === name)!;
      const context = toolContext({ user: await callerOf(desk.core, as) });
      return desk.toolbox.pipeline.prepare(tool, args, context);
    },
    async balance(as: string, year = 2027) {
      const result = await call(as, "get_leave_balance", { leave_type: "vacation", year });
      return (result.balances as Record<string, number>[])[0];
    },
    change: (id: string, fields: object) =>
      sql.updateTable("employees").set(fields).where("id", "=", id).execute(),
    importBalance: (id: string, type: string, amount: number) =>
      load("balances", `Employee ID,Leave Type,Year,Balance\n${id},${type},2027,${amount}`),
    at: (now: string) => reopen({ ...env, HRDESK_NOW: now }, settings),
  };
}
