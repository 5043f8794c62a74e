import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import { importFile, type ImportKind } from "../../src/app/imports/index.js";
import type { Helpdesk } from "../../src/index.js";
import { hrdesk } from "./cli.js";
import { freshEnv } from "./home.js";

const HEADER =
  "Employee ID,Name,Email,Manager,Role,Country,Calendar,Work Week,Hire Date,Leaving Date";
export const STAFF = [
  "M1,Mara Vale,mara@example.com,,employee",
  "H1,Hugo Reyes,hugo@example.com,M1,hr",
  "C1,Cleo Marsh,cleo@example.com,M1,employee",
  "007,Zofia Quarrie,zq@example.com,M1,employee",
  "7,Ben Cole,ben@example.com,M1,employee",
];

async function load(env: Record<string, string>, kind: ImportKind, lines: string[]) {
  const core = await openRealCore(loadConfig({ env }));
  const file = { kind, fileName: `${kind}.csv`, bytes: Buffer.from(lines.join("\n")) };
  expect(await importFile(core, file).finally(core.close)).toMatchObject({ ok: true });
}

export const importStaff = (env: Record<string, string>, rows: string[]) =>
  load(env, "employees", [
    HEADER,
    ...rows.map(
      (row) => `${row},GB,Office,Mon-Fri,2020-01-06,${row.startsWith("007") ? "2027-03-31" : ""}`,
    ),
  ]);

export async function company(rows = STAFF, handlers = ["C1"]) {
  const env = await freshEnv();
  const settings = { confidential: { handlers } };
  writeFileSync(join(env.HRDESK_HOME, "hrdesk.json"), JSON.stringify(settings));
  await importStaff(env, rows);
  await load(env, "holidays", ["Calendar,Date,Name", "Office,2026-12-25,Christmas Day"]);
  return env;
}

export async function call(
  desk: Helpdesk,
  as: string,
  name: string,
  args: object = {},
  requestId?: string,
) {
  const result = await desk.callTool(name, args, { as, requestId });
  expect(result).toMatchObject({ ok: true });
  return result as Record<string, string>;
}

export const book = (desk: Helpdesk, as: string, start: string, note: string, requestId?: string) =>
  call(
    desk,
    as,
    "request_leave",
    { leave_type: "Unpaid Leave", start, end: start, note },
    requestId,
  );

export const erase = (id: string, env: Record<string, string>) =>
  hrdesk(["person", "erase", id, "--yes"], env);
