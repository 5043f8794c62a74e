import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { type ConfigOptions, loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import { nameKey } from "../../src/hr/people/employee.js";
import { freshEnv } from "./home.js";
import { testToolbox } from "./toolbox.js";

export const [MEERA, VIKRAM, ANJALI, TOM, ISLA, JOSE, SAMIR, GRACE] =
  "007 008 012 021 022 031 035 040".split(" ");

const rowsOf = (name: string): string[][] =>
  parse(readFileSync(`examples/company/${name}.csv`), { from_line: 2 });

/** The people, holidays and balances of examples/company, with short ways to use and change them. */
export async function leaveCompany({
  now = "2027-01-04T09:00:00Z",
  settings = {} as ConfigOptions["settings"],
} = {}) {
  const env = await freshEnv({ HRDESK_NOW: now });
  await seed(env);
  return reopen(env, settings);
}

async function reopen(env: Record<string, string>, settings: ConfigOptions["settings"]) {
  const desk = await testToolbox({ env, settings });
  const { call } = desk;
  const { sql } = desk.core.database;
  const leave =
    (tool: string) =>
    (as: string, start: string, end = start, more = {}) =>
      call(as, tool, { leave_type: "vacation", start, end, ...more });
  return {
    ...desk,
    preview: leave("preview_leave"),
    request: leave("request_leave"),
    cancel: (as: string, request_id: unknown) => call(as, "cancel_leave", { request_id }),
    decide: (as: string, request_id: unknown, decision = "approve") =>
      call(as, "decide_leave", { request_id, decision }),
    async balance(as: string, year = 2027) {
      const result = await call(as, "get_leave_balance", { leave_type: "vacation", year });
      return (result.balances as Record<string, number>[])[0];
    },
    change: (id: string, fields: object) =>
      sql.updateTable("employees").set(fields).where("id", "=", id).execute(),
    /** Overwrites a person's balances, as an import does. */
    importBalance: (id: string, amount: number) =>
      sql
        .updateTable("balances")
        .set({ thousandths: amount * 1000 })
        .where("employee_id", "=", id)
        .execute(),
    at: (now: string) => reopen({ ...env, HRDESK_NOW: now }, settings),
  };
}

async function seed(env: Record<string, string>) {
  const core = await openRealCore(loadConfig({ env }));
  const { sql } = core.database;
  const employees = rowsOf("employees").map(
    ([
      id,
      name,
      email,
      manager,
      role,
      country,
      time_zone,
      calendar,
      work_week,
      hire_date,
      status,
    ]) => ({
      id,
      name,
      email,
      manager_id: manager || null,
      role: role as "hr",
      country,
      time_zone,
      calendar,
      work_week,
      hire_date,
      status: status as "left",
    }),
  );
  const holidays = rowsOf("holidays").map(([calendar, date, name]) => ({
    calendar_key: nameKey(calendar),
    calendar,
    date,
    name,
  }));
  const balances = rowsOf("balances").map(([employee_id, leave_type, year, amount, unit]) => ({
    employee_id,
    leave_type_key: nameKey(leave_type),
    leave_type,
    year: Number(year),
    thousandths: Number(amount) * 1000,
    unit: unit as "days",
  }));
  await sql.insertInto("employees").values(employees).execute();
  await sql.insertInto("holidays").values(holidays).execute();
  await sql.insertInto("balances").values(balances).execute();
  await core.close();
}
