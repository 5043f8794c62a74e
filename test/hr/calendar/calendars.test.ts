// Holiday calendars and the handbook, through the command, the server and the library.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createHelpdesk } from "../../../src/index.js";
import { hrdesk } from "../../support/cli.js";
import { freshEnv } from "../../support/home.js";
import { writeFolder } from "../../support/policies.js";
import { bearer, testServer } from "../../support/server.js";

const STAFF = `Employee ID,Name,Role,Country,Calendar
M1,Mara Vale,hr,GB,Office
A1,Ada Birch,employee,IN,April
A2,Ben Cole,employee,US,Tail`;

const sample = (name: string) => readFileSync(`test/fixtures/calendars/${name}`, "utf8");

async function company() {
  const env = await freshEnv({ HRDESK_NOW: "2027-01-04T09:00:00Z" });
  async function load(kind: string, name: string, content: string, ...flags: string[]) {
    const path = join(writeFolder(env.HRDESK_HOME, { [name]: content }), name);
    const { stdout, stderr } = await hrdesk(["import", kind, path, ...flags], env);
    return stdout + stderr;
  }
  await load("employees", "staff.csv", STAFF);
  const desk = await createHelpdesk({ env });
  onTestFinished(() => desk.close());
  return {
    env,
    load,
    call: (as: string, tool: string, args = {}) => desk.callTool(tool, args, { as }),
  };
}

test("a calendar has half days, no other region's days, and known limits", async () => {
  const { load, call } = await company();
  const holidays = (content: string, ...flags: string[]) =>
    load("holidays", "list", content, ...flags);
  const works = async (as: string, day: string) => {
    const { working_day, code } = await call(as, "is_working_day", { day });
    return working_day ?? code;
  };
  const report = await holidays(`${sample("holidays.csv")}
April,2027-04-14,New Year
April,2027-12-25,Christmas
April,2028-01-26,Republic Day
Tail,2027-07-05,Independence Day
Tail,2028-01-01,New Year`);
  expect(report).toContain("April 2027-04-01 to 2028-03-31, Tail 2027-01-01 to 2028-01-01");
  await holidays(`${sample("half-day-holiday.csv").trim()}\nApril,2028-02-10,Election,`);

  const week = { leave_type: "unpaid", start: "2027-12-20", end: "2027-12-24" };
  expect(await call("M1", "preview_leave", week)).toMatchObject({ days: 4.5 });
  expect(await call("M1", "is_working_day", { day: "2027-12-24" })).toMatchObject({
    working_day: true,
    reason: expect.stringContaining("the afternoon is off"),
  });
  expect((await call("M1", "get_holidays", { month: 12 })).holidays).toMatchObject([
    { date: "2027-12-24", half: "afternoon" },
    { date: "2027-12-27" },
  ]);
  expect([await works("A1", "2028-03-31"), await works("A2", "2027-02-01")]).toEqual([true, true]);
  for (const as of ["M1", "A1", "A2"]) expect(await works(as, "2028-12-25")).toBe("not_found");
  expect((await call("A1", "get_holidays", { year: 2028 })).note).toContain(
    "1 Apr 2028 to Sun 31 Dec 2028",
  );

  expect(await holidays(sample("regional.ics"), "--calendar", "Office")).toMatch(
    /Not taken.*: Founders Day \(Northland\), Harbour Day \(Southport\)\.\nTaken: Union Day\./,
  );
  const march = () => Promise.all(["01", "02", "03"].map((day) => works("M1", `2027-03-${day}`)));
  expect(await march()).toEqual([false, true, true]);
  await holidays(sample("regional.ics"), "--calendar", "Office", "--region", "Northland");
  expect(await march()).toEqual([false, false, true]);

  await holidays("Calendar,Date,Name\nOffice,2027-04-02,A\nOffice,2028-03-17,B", "--replace");
  expect([await works("M1", "2027-03-01"), await works("M1", "2027-12-27")]).toEqual([false, true]);

  const leapless = sample("short-end-date.ics").replace(
    /DTEND.*/,
    "RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
  );
  for (const file of [sample("short-end-date.ics"), leapless])
    expect(await holidays(file, "--calendar", "Office")).toMatch(
      /^The event "Harvest Day" .*\nlist was refused/,
    );
});

test("the handbook has no hidden draft, no lost namesake, and no other country's passage", async () => {
  const { env, load, call } = await company();
  const found = async (as: string, query: string) =>
    JSON.stringify((await call(as, "search_policies", { query })).results ?? []);
  await load("policies", "meals.md", sample("meals.md"));
  expect(await found("A1", "meal allowance")).toMatch(
    /40 pounds a day\. Ask in travel before you book\."/,
  );
  expect(await found("A1", "draft meal allowance")).not.toContain("90");

  const [{ url }, token] = await Promise.all([
    testServer({ env }),
    hrdesk(["token", "--as", "M1"], env),
  ]);
  async function upload(body: string, query: string) {
    const path = `/api/import?kind=policies&name=README.md&country=IN&${query}`;
    const headers = bearer(token.stdout.trim());
    return (await fetch(url + path, { method: "POST", headers, body })).json();
  }
  await upload("Parking in the basement is free for 2 cars.", "dryRun=false");
  expect(await upload("Laptops are renewed every three years.", "dryRun=false")).toMatchObject({
    added: ["README (2).md"],
    notes: [expect.stringContaining('Both are kept: the stored README.md ("Parking')],
  });
  expect(await upload("Laptops are renewed every four years.", "dryRun=true")).toMatchObject({
    updated: ["README (2).md"],
    notes: [expect.stringContaining('takes the place of the stored README (2).md ("Laptops')],
  });
  expect(await found("A1", "parking")).toContain("basement");
  expect(await found("A1", "laptops")).toContain("three years");
  expect([await found("A2", "parking"), await found("M1", "parking")]).toEqual(["[]", "[]"]);
  expect(await found("A2", "meal allowance")).toContain("40 pounds");
});

test("a balance question is answered while a large handbook is first indexed", async () => {
  const { load, call } = await company();
  const section = (at: number) =>
    `## Rule ${at} 😀\n\n${`Locker ${at} needs a "key". `.repeat(30)}`;
  const handbook = Array.from({ length: 1500 }, (_, at) => section(at)).join("\n\n");
  await load("policies", "large.md", `${handbook}\n\n## Sabbatical\n\nA sabbatical is a month.`);
  const order: string[] = [];
  const searching = call("A1", "search_policies", { query: "sabbatical" }).finally(() =>
    order.push("search"),
  );
  await new Promise((resolve) => setImmediate(resolve));
  await call("A2", "get_leave_balance").finally(() => order.push("balance"));
  expect((await searching).results).toMatchObject([{ text: "A sabbatical is a month." }]);
  expect(order).toEqual(["balance", "search"]);
});
