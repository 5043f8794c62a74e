import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import writeExcelFile from "write-excel-file/node";
import { loadConfig } from "../../src/app/config.js";
import { type Core, openRealCore } from "../../src/app/core.js";
import { addDays } from "../../src/common/dates.js";
import { saveInsights } from "../../src/hr/insights/recorder.js";
import { createHelpdesk } from "../../src/index.js";
import { hrdesk } from "../../test/support/cli.js";
import { freshEnv, freshPostgres } from "../../test/support/home.js";
import { tokenFor } from "../../test/support/server.js";
import { companyFiles, idOf } from "../support/company-files.js";

export const COUNTRIES = ["IN", "GB", "DE"];
const TODAY = "2027-01-15";
const MONTHS = 12;
/** At any scale, because an upload may be 50 MB at most. */
export const UPLOADED_SLIPS = 240_000;

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
/** Passages of a usual length, each a different draw of the demo handbook's sentences. */
function handbook(passages: number, seed: number) {
  const sentences = readFileSync("demo/handbook/handbook.md", "utf8")
    .replace(/^#.*/gm, "")
    .match(/[A-Z][^.]{30,}\./g)!;
  const draws = fc.sample(
    fc.noBias(fc.array(fc.constantFrom(...sentences), { minLength: 10, maxLength: 10 })),
    { numRuns: passages, seed },
  );
  return draws
    .map(
      (drawn, n) =>
        `## Rule ${n} of office w${seed}x${n}\n\n${drawn.join(" ").replace(/\s+/g, " ").slice(0, 1200)}\n`,
    )
    .join("\n");
}

async function countQuestions({ database }: Core, questions: number) {
  for (const daysAgo of upTo(365)) {
    const day = addDays(TODAY, -daysAgo);
    const rows = upTo(Math.ceil(questions / 365)).map((n) => ({
      id: `${day}-${n}`,
      day,
      duration_ms: (n * 7919 + daysAgo * 31) % 9000,
    }));
    await saveInsights(
      database,
      rows.map((row, n) => ({
        ...row,
        topic: ["leave", "pay", "policies"][n % 3],
        outcome: n % 9 ? "answered" : "ticket",
        offline: 0,
        rating: null,
      })),
      rows.map((row, n) => ({
        ...row,
        tool: `tool_${n % 12}`,
        outcome: "ok",
        duration_ms: n % 40,
      })),
    );
  }
}

/** Copies one approved request to everyone else, which takes seconds where booking would take minutes. */
async function approveLeaveForAll({ database: { sql } }: Core, employees: number) {
  const [request] = await sql.selectFrom("leave_requests").selectAll().execute();
  const copies = upTo(employees)
    .slice(10)
    .map((n) => ({ ...request, id: `LR-9${n}`, employee_id: idOf(n) }));
  while (copies.length > 0)
    await sql.insertInto("leave_requests").values(copies.splice(0, 500)).execute();
}

/** At scale 1: 20,000 employees, 6,000 passages, a thread of 500 turns and 500,000 counted questions. */
export async function largeCompany(scale: number) {
  const [employees, passages, turns, questions] = [20_000, 6000, 500, 500_000].map((size) =>
    Math.round(size * scale),
  );
  const env = await freshEnv({
    HRDESK_NOW: `${TODAY}T09:00:00Z`,
    ...(process.env.TEST_POSTGRES_URL && { DATABASE_URL: await freshPostgres() }),
  });
  const saved = (name: string, text: string) => {
    writeFileSync(join(env.HRDESK_HOME, name), text);
    return join(env.HRDESK_HOME, name);
  };
  const lines = companyFiles(employees, MONTHS);
  const staff = lines.employees.map((line, n) =>
    line.replace(",IN,", `,${COUNTRIES[n % COUNTRIES.length]},`),
  );
  const promoted = staff.map((line, n) => `${line},${n ? "Senior Analyst" : "Job Title"}`);
  const imports = [
    ["employees", saved("staff.csv", staff.join("\n"))],
    ["balances", saved("balances.csv", lines.balances.join("\n"))],
    ["holidays", saved("holidays.csv", lines.holidays.join("\n"))],
    ["policies", saved("handbook.md", handbook(passages * 0.85, 1))],
    ...COUNTRIES.map((country, n) => [
      "policies",
      saved(`${country}.md`, handbook(passages * 0.05, n + 2)),
      "--country",
      country,
    ]),
  ];
  for (const args of imports) {
    const { code, stderr } = await hrdesk(["import", ...args], env);
    if (code !== 0) throw new Error(stderr);
  }

  const desk = await createHelpdesk({ env });
  const as = idOf(9);
  const { request_id } = await desk.callTool(
    "request_leave",
    { leave_type: "earned", start: "2027-03-08", end: "2027-03-09" },
    { as },
  );
  await desk.callTool("decide_leave", { request_id, decision: "approve" }, { as: idOf(0) });
  const core = await openRealCore(loadConfig({ env }));
  for (const _ of upTo(turns)) {
    await desk.ask("How much earned leave do I have?", { as, threadId: "long" });
    await core.database.sql.deleteFrom("rate_limits").execute();
  }
  await desk.close();
  await approveLeaveForAll(core, employees);
  await countQuestions(core, questions);
  const tokensOf = (indexes: number[]) => Promise.all(indexes.map((n) => tokenFor(core, idOf(n))));
  const [hr, talker, ...ofCountry] = await tokensOf([0, 9, ...upTo(COUNTRIES.length)]);
  const bystanders = await tokensOf(upTo(200).map((n) => employees - 1 - n));
  await core.close();

  return {
    env,
    hr,
    talker,
    ofCountry,
    bystanders,
    sizes: { employees, passages, turns, questions, payslips: employees * MONTHS },
    files: {
      payslips: saved("register.csv", lines.payslips.join("\n")),
      register: {
        name: "register.csv",
        body: lines.payslips.slice(0, UPLOADED_SLIPS + 1).join("\n"),
      },
      promotions: { name: "staff.csv", body: promoted.join("\n") },
      workbook: {
        name: "staff.xlsx",
        body: await writeExcelFile(promoted.map((line) => line.split(","))).toBuffer(),
      },
      newHandbook: { name: "annex.md", body: handbook(passages * 0.5, 9) },
    },
  };
}
