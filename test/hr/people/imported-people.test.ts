// What an import may and may not do to a person, through the command, the server and the library.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createHelpdesk } from "../../../src/index.js";
import { hrdesk } from "../../support/cli.js";
import { freshEnv } from "../../support/home.js";
import { office } from "../../support/office.js";
import { bearer, testServer } from "../../support/server.js";

const STAFF = `Employee ID,Name,Email,Role,Country,Calendar,Leaving Date
M1,Mara Vale,m1@example.com,hr,GB,Office,
H1,Hal Reed,h1@example.com,employee,GB,Office,
A1,Ada Birch,a1@example.com,employee,GB,Office,
A2,Ben Cole,a2@example.com,employee,GB,Office,2027-01-29
A3,Cy Dunn,a3@example.com,employee,GB,Office,
A4,Di Eads,a4@example.com,employee,GB,Office,
R1,Rahul Sharma,r1@example.com,employee,GB,Office,
R2,Priya Sharma,r2@example.com,employee,GB,Office,`;

/** The staff are imported on 4 January 2027. Everything after that happens on 1 March. */
async function company() {
  const env = await freshEnv({ HRDESK_NOW: "2027-01-04T09:00:00Z" });
  const handlers = ["H1", "H2"];
  writeFileSync(
    join(env.HRDESK_HOME, "hrdesk.json"),
    JSON.stringify({ confidential: { handlers } }),
  );
  async function load(kind: string, content: string, ...flags: string[]) {
    const path = join(env.HRDESK_HOME, "file.csv");
    writeFileSync(path, content);
    const { stdout, stderr, code } = await hrdesk(["import", kind, path, ...flags], env);
    return { code, said: stdout + stderr };
  }
  const token = async (id: string) => (await hrdesk(["token", "--as", id], env)).stdout.trim();
  expect((await load("employees", STAFF)).said).toContain("Ben Cole (A2) – last day 2027-01-29");
  const [hr, ben] = await Promise.all([token("M1"), token("A2")]);
  env.HRDESK_NOW = "2027-03-01T09:00:00Z";

  const { url } = await testServer({ env });
  const desk = await createHelpdesk({ env });
  onTestFinished(() => desk.close());
  const call = (tool: string, as: string, args = {}) =>
    desk.callTool(tool, args, { as }).catch(() => ({ ok: false }));
  return {
    load,
    call,
    hasAccess: async (id: string) => (await call("get_my_profile", id)).ok,
    bensStatus: async () =>
      (await fetch(`${url}/threads`, { method: "POST", headers: bearer(ben) })).status,
    async upload(kind: string, body: string, query = "") {
      const path = `/api/import?kind=${kind}&name=file.csv&dryRun=false${query}`;
      return (await fetch(url + path, { method: "POST", headers: bearer(hr), body })).json();
    },
  };
}

test("people leave, return and keep their ids only as the report says", async () => {
  const { load, upload, hasAccess, bensStatus } = await company();
  expect([await hasAccess("A2"), await bensStatus()]).toEqual([false, 401]);

  const refused = await upload(
    "employees",
    `Employee ID,Name,Email,Role,Status
M1,Mara Vale,m1@example.com,employee,Active
A1,Zed Quill,a1@example.com,employee,Active
A3,Cy Dunn,a3@example.com,employee,Notice served
H2,Mara Vale,mara@example.net,employee,Active
H1,Hal Reed,h1@example.com,employee,Left`,
  );
  expect(refused.problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/no HR user.*Mara Vale/),
    expect.stringMatching(/A1 is Ada Birch.*Zed Quill.*--same-person A1/),
    expect.stringContaining('"Notice served" could mean'),
    expect.stringMatching(/creates the record of .*H2.*Only the operator/),
    expect.stringMatching(/marks as left Hal Reed.*Only the operator/),
  ]);

  const { code, said } = await load(
    "employees",
    `Employee ID,Name,Status,Hire Date,Exit Date
M1,Mara Stone,Active,,
H1,Henrietta Lisle,Active,,
A1,Ada Birch,Active,,2026-06-30
A2,Ben Cole,Active,,
A3,Cy Dunn,Terminated without notice,,
R1,Rahul Sharma,Active,,
R2,Priya Sharma,Active,,
N1,Noor Pike,Future Start,2027-04-01,`,
    "--replace",
    "--same-person=H1",
  );
  expect(code).toBe(0);
  for (const line of [
    /active, but past their leaving date.*\n {2}Ada Birch \(A1\).*2026-06-30/,
    /Not in this file, so marked as left.*\n {2}Di Eads \(A4\)/,
    /can sign in again: 1\n {2}Ben Cole \(A2\)/,
    /Noor Pike \(N1\) – first day 2027-04-01/,
    /Mara Vale → Mara Stone/,
  ])
    expect(said).toMatch(line);
  const ids = ["M1", "A2", "A1", "A3", "A4", "N1"];
  expect(await Promise.all(ids.map(hasAccess))).toEqual([true, true, false, false, false, false]);
  expect(await bensStatus()).toBe(401);
});

test("pay and balances reach their owner, once", async () => {
  const { upload, call } = await company();
  const pay = (rows: string, query = "") =>
    upload(
      "payslips",
      `employeeId,employeeName,year,month,payDate,daysWorked,overtimePay,grossPay,netPay\n${rows}`,
      `&currency=GBP${query}`,
    );
  const slip = (who: string, day: number) =>
    `${who},2027,1,2027-01-${day},21,100.00,3100.00,2500.00`;

  const swapped = await pay(`${slip("R2,Rahul Sharma", 25)}\n${slip("R1,Priya Sharma", 25)}`);
  expect(swapped.problems).toMatchObject([
    { row: 2, message: expect.stringContaining("that of R1") },
    { row: 3, message: expect.stringContaining("that of R2") },
  ]);
  expect(await pay(slip("R1,Rahul Sharma", 25))).toMatchObject({ ignored: ["Days Worked"] });
  const bonus = "R1,Rahul Sharma,2027,1,2027-01-30,0,500.00,500.00,400.00";
  const corrected = await pay(`${slip("R1,Rahul Sharma", 28)}\n${bonus}`, "&replace=true");
  expect(corrected.counts).toMatchObject({ added: 1, updated: 1 });
  expect(JSON.stringify(await call("get_year_to_date", "R1", { year: 2026 }))).toContain(
    '"gross":"3600.00"',
  );

  await upload("balances", "employeeId,sickLeave,earnedLeave\nA1,4,12", "&year=2027");
  const odd = await upload(
    "balances",
    `Employee ID,Leave Type,Year,Balance
A1,Earnd Leave,2027,11
A1,Sick Leave,2027,n/a
A3,Sick Leave,2027,1250
A4,Sick Leave,2072,5`,
  );
  expect(odd.notes.join("\n")).toMatch(
    /"Earnd Leave" as "Earned Leave"[^]*Ada Birch.*"n\/a"[^]*unusual.*1250 days[^]*year.*2072/,
  );
  expect(await call("get_leave_balance", "A1")).toMatchObject({
    balances: [
      { leave_type: "Earned Leave", available: 11 },
      { leave_type: "Sick Leave", available: 4 },
    ],
  });
});

test("a bonus run never takes the place of the salary", async () => {
  const { load, call } = await office();
  const pay = (row: string, options = {}) =>
    load(
      { payslips: `Employee ID,Period,Pay Date,Basic,Bonus,Gross,Net\nA1,2026-11,${row}` },
      { currency: "GBP", ...options },
    );
  const grossPay = async () =>
    (await call("A1", "get_payslip")).slips.map(({ gross }) => gross).sort();
  await pay("2026-11-30,3000,,3000,2500");
  await expect(pay("2026-11-30,,900,900,800")).rejects.toThrow("another kind of pay");
  await pay("2026-11-15,,3000,3000,2500");
  await pay("2026-11-16,,3000,3000,2500", { replace: true });
  expect(await grossPay()).toEqual(["3000.00", "3000.00"]);
  await pay("2026-11-30,3000,900,3900,3300");
  expect(await grossPay()).toEqual(["3000.00", "3900.00"]);
});

test("namesakes do not exchange emails unasked", async () => {
  const { load } = await office();
  const smiths = (first: string, second: string, options = {}) =>
    load(
      { employees: `Employee ID,Name,Email\nS1,John Smith,${first}\nS2,John Smith,${second}` },
      options,
    );
  await smiths("js@example.com", "js2@example.com");
  await expect(smiths("js2@example.com", "js@example.com")).rejects.toThrow(
    "gives John Smith (S1) the email of John Smith (S2)",
  );
  await smiths("js2@example.com", "js@example.com", { samePerson: ["S1", "S2"] });
});

test("a column beside the status can say that someone has left", async () => {
  const { load, call } = await office();
  const staff = (rows: string) => load({ employees: `Employee ID,${rows}` });
  await expect(staff("Status,Employment Status\nA1,Active,Terminated")).rejects.toThrow(
    /Active, Terminated.* could mean/,
  );
  await staff("Status,Employment Status\nM1,Active,T");
  await staff("Employment Status,Active\nM1,On leave,No\nM2,Full-Time,No");
  await staff("Terminated\nA1,Yes\nM1,No");
  await staff("Terminated\nA2,2026-12-31\nM1,");
  for (const id of ["M2", "A1", "A2"])
    await expect(call(id, "get_my_profile")).rejects.toThrow("left");
  expect((await call("M1", "get_my_profile")).ok).toBe(true);
});
