import { expect, test } from "vitest";
import { joined } from "../../../../src/hr/calendar/holidays.js";
import { holidayStore } from "../../../../src/hr/calendar/schedule.js";
import { calendars } from "../../../../src/hr/migrations.js";
import { company } from "../../../import/company.js";

async function office() {
  const { core, problems } = await company([]);
  return {
    database: core.database,
    add: (file: string, options = {}) =>
      problems("holidays", file, { calendar: "Office", ...options }),
    covered: async () =>
      joined(await holidayStore(core.database).covered("Office")).map(
        ({ start, end }) => `${start} ${end}`,
      ),
  };
}

const list = (...dates: string[]) => ["Date,Name", ...dates.map((date) => `${date},A`)].join("\n");

test("days stored before coverage was kept are read as one list", async () => {
  const { database, add, covered } = await office();
  await add(list("2027-04-14", "2028-01-26"));
  await database.sql.updateTable("holidays").set({ covers_from: null, covers_to: null }).execute();
  await calendars.backfill!(database);
  expect(await covered()).toEqual(["2027-04-01 2028-03-31"]);
});

test("--period says what a list covers, and --replace uncovers nothing", async () => {
  const { add, covered } = await office();
  expect(await add(list("2027-05-01"), { period: "soon" })).toContain("--period takes");
  expect(await add(list("2027-05-01"), { period: "2028" })).toContain("no holiday within");
  await add(list("2027-05-01"), { period: "February 2027 to June 2027" });
  expect(await covered()).toEqual(["2027-02-01 2027-06-30"]);
  await add(list("2027-04-14", "2028-01-26"), { replace: true });
  expect(await covered()).toEqual(["2027-02-01 2028-03-31"]);
});

test("a yearly rule does not cover the years whose Easter is not listed", async () => {
  const { add, covered } = await office();
  const event = (lines: string) => `BEGIN:VEVENT\nDTSTART;VALUE=DATE:${lines}\nEND:VEVENT\n`;
  await add(
    `BEGIN:VCALENDAR\n${event("20271225\nRRULE:FREQ=YEARLY")}${event("20270326")}END:VCALENDAR`,
  );
  expect((await covered()).slice(0, 2)).toEqual(["2027-01-01 2027-12-31", "2028-12-25 2028-12-25"]);
});
