import fc from "fast-check";
import { expect, test } from "vitest";
import { importFile } from "../../../src/app/imports/index.js";
import { Credentials } from "../../../src/hr/people/credentials.js";
import { likeness } from "../../../src/hr/people/import/names.js";
import { hasLeft, statusOf, type Tenure, tenureOf } from "../../../src/hr/people/import/tenure.js";
import { BadRow } from "../../../src/import/findings.js";
import { company, workbook } from "../../import/company.js";

const TODAY = "2026-10-01";

test.each([
  [
    "left",
    "Terminated without notice|Dismissed - no notice|Not active|In-Active|No longer employed",
  ],
  ["left", "Contract ended|Terminated - failed probation|Resigned without serving notice"],
  ["notice", "On notice|Notice Period|Resigned - serving notice|Active (pending termination)"],
  [
    "either",
    "Terminated with notice|Notice served|Inactive - on leave|Probation failed|Not working",
  ],
  ["joining", "Future Start|Pre-hire|Yet to join|Active - not started"],
  ["active", "Active|On Leave|Leave without pay|Active, Non-Exempt|Probation"],
])("statuses that are %s", (expected, texts) => {
  for (const text of texts.split("|")) expect(statusOf(text), text).toBe(expected);
});

test.each([
  [
    "same",
    "José Núñez=NUNEZ, Jose|Jose Nunez=Nunez Jose|Ms. Isla O'Brien=Isla O Brien|Bjørn Weiß=Bjorn Weiss",
  ],
  ["variant", "Rahul Sharma=R. Sharma|Rahul Sharma=Rahul Kumar Sharma|Ada Birch=Ada Birch-Stone"],
  [
    "variant",
    "Ben Cole=Benjamin Cole|Bob Fox=Robert Fox|Jan Müller=Jan Mueller|Sara Ali=Sarah Ali",
  ],
  [
    "surname",
    "Ada Birch=Ada Stone|Ada Birch=Stone, Ada|Анна Иванова=Анна Петрова|山田 花子=佐藤 花子",
  ],
  ["surname", "Kim Jones=Kim Miller|Lee Brown=Lee Green"],
  ["unrelated", "Kim Minjun=Kim Seoyeon|Lee Ji-woo=Lee Hyun|Lee Wei Ming=Lee David"],
  [
    "unrelated",
    "Rahul Sharma=Priya Sharma|Daniel Cho=Daniela Cho|Karan Rao=Kiran Rao|A B=Ada Birch",
  ],
  [
    "unrelated",
    "Wang Wei=Wang Fang|Kim Fox=Ada Fox|王伟=王芳|김 민준=김 서연|James Fox=Robert James|Al Fox Sr=Al Fox Jr",
  ],
  [
    "unrelated",
    "Mohammed Ali Khan=Mohammed Imran Khan|Meera Joshi=मीरा जोशी|Ramesh Rao=Rakesh Rao",
  ],
])("names that are %s", (expected, pairs) => {
  for (const [a, b] of pairs.split("|").map((pair) => pair.split("=")))
    expect([likeness(a, b), likeness(b, a)], `${a} and ${b}`).toEqual([expected, expected]);
});

test("a row read twice changes nothing more, and one that says left never leaves access", () => {
  const date = fc.constantFrom("2020-01-06", "2026-09-30", TODAY, "2026-10-02", "2027-03-01");
  const cell = fc.oneof(date, fc.constantFrom(null, undefined));
  const stated = fc.record({
    status: fc.constantFrom("active", "joining", "notice", "resigned", "left", "either", "unsaid"),
    statusText: fc.constant(""),
    hireDate: cell,
    leavingDate: cell,
  });
  const stored = fc.record({
    hire_date: fc.option(date),
    leaving_date: fc.option(date),
    status: fc.constantFrom("active", "left"),
  });
  const property = fc.property(stated, fc.option(stored, { nil: undefined }), (row, old) => {
    let once: Tenure;
    try {
      once = tenureOf(row, old, TODAY);
    } catch (error) {
      return void expect(error).toBeInstanceOf(BadRow);
    }
    expect(tenureOf(row, once, TODAY)).toEqual(once);
    if (row.status === "left") expect(hasLeft(once, TODAY)).toBe(true);
  });
  fc.assert(property, { seed: 10, numRuns: 1500 });
});

test("one person's dates, file after file", async () => {
  const { core, problems } = await company();
  for (const [columns, cells, status, leavingDate] of [
    ["Status,Exit Date", "Resigned,2026-10-30", "active", "2026-10-30"],
    ["Status", "Active", "active", "2026-10-30"],
    ["Exit Date", "", "active", null],
    ["Status", "Left", "left", TODAY],
    ["Status,Exit Date", "Full-Time,", "left", TODAY],
    ["Status,Exit Date", "Left,2026-08-31", "left", "2026-08-31"],
    ["Status,Rehire Date,Exit Date", "Active,2026-11-02,2026-08-31", "joining", null],
    ["Status,Hire Date,Exit Date", "Terminated,2020-01-06,2026-12-31", "left", "2026-12-31"],
  ]) {
    expect(await problems("employees", `Employee ID,${columns}\n007,${cells}`)).toBe("");
    expect(await core.people.byId("007"), `${cells}`).toMatchObject({ status, leavingDate });
  }
  expect(await problems("employees", "Employee ID,Exit Date\n008,2020-01-01")).toContain(
    "before the hire date",
  );
  expect(await problems("employees", "Employee ID,Name,Status\n9,Al,Pre-hire")).toContain(
    "needs a hire date",
  );
});

test("leaving ends every credential, and a new email ends sessions", async () => {
  const { core, load, rows } = await company();
  for (const employee_id of ["007", "008"]) {
    for (const kind of ["token", "session"] as const)
      await new Credentials(core.database).issue(kind, {
        employee_id,
        expires_at: Date.now() + 1e6,
      });
  }
  await load("employees", "Employee ID,Status,Email\n007,Left,\n008,Active,v@example.com");
  expect(await rows("credentials")).toMatchObject([{ employee_id: "008", kind: "token" }]);
});

test("a new surname needs a word from the importer only when more has changed", async () => {
  const { problems } = await company();
  const rename = (rows: string) => problems("employees", `Employee ID,Name,Status\n${rows}`);
  expect(await rename("050,Owen Marsh,Active")).toContain("--same-person 050");
  expect(await rename("007,Meera Rao,Active\n1,Meera Shah,Active")).toBe("");
  expect(await rename("007,Meera Shah,Active\n1,Meera Rao,Active")).toMatch(/^2: .*\n3: /);
});

test("--replace refuses a part of the staff, an unread sheet and the loss of HR", async () => {
  const { load, problems } = await company([]);
  const staff = Array.from({ length: 30 }, (_, at) => [
    `E${at}`,
    `Al Fox ${at}`,
    at ? "employee" : "hr",
  ]);
  const header = ["Employee ID", "Name", "Role"];
  const csv = (rows: string[][]) => [header, ...rows].join("\n");
  await load("employees", csv(staff));
  const replace = { replace: true };
  expect(await problems("employees", csv(staff.slice(0, 15)), replace)).toContain("15 of 30");
  expect(await problems("employees", csv(staff.slice(1)), replace)).toContain("no HR user");
  const leaving = await load("employees", "Employee ID,Exit Date\nE0,2027-01-29");
  expect(leaving.notes[0]).toContain("Every HR user is leaving");
  const sheets = await workbook({
    Pune: [header, ...staff.slice(0, 28)],
    Goa: [header, ...staff.slice(28)],
  });
  expect(await problems("employees", sheets, { ...replace, sheet: "Pune" })).toMatch(/E28.*"Goa"/);
  const { lists, notes } = await load("employees", csv(staff.slice(0, 5)));
  expect(lists.at(-1)?.people).toHaveLength(25);
  expect(notes.at(-1)).toMatch(/Al Fox 5 \(E5\).* and 15 more/);
});

test("no upload changes how a handler signs in", async () => {
  const { core, load } = await company();
  core.config.settings.confidential.handlers = ["007", "050", "X1"];
  const upload = (file: string, replace = false) =>
    importFile(core, {
      kind: "employees",
      fileName: "file",
      bytes: Buffer.from(`Employee ID,${file}`),
      options: { replace, samePerson: ["all"] },
      by: "040",
    });
  for (const file of [
    "Name\nX1,Grace Okafor",
    "Email\n007,",
    "Email\n007,grace2@example.com",
    "Name,Email\n007,Meera Joshi,\n9,Al Fox,meera@example.com",
    "Name\n007,Meera Rao",
    "Exit Date\n007,2027-06-30",
    "Hire Date\n007,2027-06-30",
    "Status\n050,Active",
  ]) {
    expect((await upload(file)).problems, file).toMatchObject([
      { message: expect.stringContaining("handles confidential cases") },
    ]);
  }
  expect((await upload("Name\n040,Grace Okafor", true)).problems).toMatchObject([
    { message: expect.stringContaining("marks as left Meera Joshi") },
  ]);
  expect((await upload("Name,Hire Date,Dept\n007,MEERA JOSHI,2022-04-01,Legal")).ok).toBe(true);
  expect((await load("employees", "Employee ID,Status\n007,Left")).ok).toBe(true);
});

test("a row's name or email must fit its id", async () => {
  const { load, problems } = await company();
  await load("employees", "Employee ID,Name\n1,Meera Rao\n2,Meera Anil Joshi");
  const check = (rows: string, samePerson: string[] = []) =>
    problems("balances", `Employee ID,Name,PTO\n${rows.replace(/$/gm, ",1")}`, {
      year: 2027,
      samePerson,
    });
  for (const rows of [
    "007,M. Joshi",
    "007,007 - Meera Joshi",
    "007,Meera Kale",
    "007,मीरा जोशी",
    "007,Meera Joshi\n2,Meera Joshi",
  ])
    expect(await check(rows), rows).toBe("");
  for (const rows of [
    "007,Meera Rao",
    "007,V. Rao",
    "007,Meera Rao\n1,Meera Rao",
    "2,Meera Joshi",
    "Vikram Rao (007),",
  ])
    expect(await check(rows), rows).toContain("name is that of");
  expect(await check("007,Zed Quill")).toContain("--same-person 007");
  expect(await check("007,Zed Quill", ["007"])).toBe("");
  const file = "Employee ID,Email,Year,PTO\n007,vikram@example.com,2027,1";
  expect(await problems("balances", file)).toContain("email is that of 008");
});
