import fc from "fast-check";
import { expect, test } from "vitest";
import { company } from "../../../import/company.js";

const ics = (...events: string[]) =>
  [
    "BEGIN:VCALENDAR",
    ...events.flatMap((event) => ["BEGIN:VEVENT", ...event.split("|"), "END:VEVENT"]),
    "END:VCALENDAR",
  ].join("\r\n");
const on = (day: string, rest: string) => `DTSTART;VALUE=DATE:2027${day}|${rest}`;

/** Gives what a file stores in an empty calendar, as "12-24 afternoon", or why it was refused. */
async function reader() {
  const { core, problems, rows } = await company([]);
  return async (file: string, options = {}) => {
    await core.database.sql.deleteFrom("holidays").execute();
    const refusal = await problems("holidays", file, { calendar: "Office", ...options });
    const days = (await rows("holidays")).map(({ date, half }) => `${date.slice(5)} ${half ?? ""}`);
    return (
      refusal ||
      days
        .map((day) => day.trim())
        .sort()
        .join(", ")
    );
  };
}

test("which half is off", async () => {
  const read = await reader();
  for (const [header, cells, half] of [
    ["Type", "Eve,Half day", "afternoon"],
    ["Type", "Eve,Half working day", "afternoon"],
    ["Type", "Eve,Half-day (AM)", "morning"],
    ["Type", "Eve,Non-working day", ""],
    ["Type", "Eve (morning only),Public", "morning"],
    ["Type", "Eve - office closes at 1pm,", "afternoon"],
    ["Type", "Eve (from 12:00),", "afternoon"],
    ["Type", "Eve: morning off,", "morning"],
    ["Type", "Eve,Partial day", "afternoon"],
    ["Type", "Eve (½ day),", "afternoon"],
    ["Type", "Christmas Morning,Full day", ""],
    ["Type", "Half Moon Festival (day 1/2),", ""],
    ["Remarks", "Eve,Work in the morning only", "afternoon"],
    ["Remarks", "Eve,Closed until noon", "morning"],
    ["Remarks", "Eve,Parade in the morning", ""],
    ["Remarks", "Eve,Flag hoisting at 11 am", ""],
    ["Is Half Day", "Eve,1", "afternoon"],
    ["Is Half Day", "Eve,No", ""],
    ["Days", "Eve,0.5", "afternoon"],
    ["Days", "Eve,1", ""],
    ["Start Time,End Time", "Eve,1:00 PM,6:00 PM", "afternoon"],
    ["Start Time,End Time", "Eve,00:00,12:00", "morning"],
    ["Start Time,End Time", "Eve,09:00,17:00", ""],
  ]) {
    const file = `Date,Name,${header}\n2027-12-24,${cells}`;
    expect(await read(file), cells).toBe(`12-24 ${half}`.trim());
  }
  expect(await read("Date,Name\n2027-12-24,A (AM)\n2027-12-24,B (PM)")).toBe("12-24");
  const events = ics(
    on("1220", "SUMMARY:A|DESCRIPTION:Half-day holiday - for all"),
    on("1221", "SUMMARY:B (morning off)"),
    "SUMMARY:C|DTSTART;TZID=Pacific/Auckland:20271222T130000|DTEND;TZID=Pacific/Auckland:20271222T180000",
    "SUMMARY:D|DTSTART:20271223T080000|DURATION:PT4H",
    "SUMMARY:Lunch|DTSTART:20271224T120000|DTEND:20271224T130000",
  );
  expect(await read(events)).toBe("12-20 afternoon, 12-21 morning, 12-22 afternoon, 12-23 morning");
});

test("regional days, as feeds and tables mark them", async () => {
  const read = await reader();
  const feed = (north: string, south: string) =>
    ics(
      on("0301", "SUMMARY:A|DESCRIPTION:Public holiday in Canada"),
      on("0302", north),
      on("0303", south),
    );
  const table = (header: string, all: string, north: string, south: string) =>
    `Date,Name,${header}\n2027-03-01,A${all}\n2027-03-02,B${north}\n2027-03-03,C${south}`;
  for (const file of [
    feed(
      "SUMMARY:B (regional holiday)|DESCRIPTION:Public holiday in East\\, North",
      "SUMMARY:C|DESCRIPTION:Public holiday in Far North",
    ),
    feed(
      "SUMMARY:B (Regional Holiday)|LOCATION:North",
      "SUMMARY:C (Regional Holiday)|LOCATION:South",
    ),
    feed("SUMMARY:B (North)|DESCRIPTION:State Holiday - a", "SUMMARY:C|CATEGORIES:Local holiday"),
    table("Global,Counties", ",True,", ',False,"XX-EAST,XX-NORTH"', ",False,XX-SOUTH"),
    table("States", ",National", ",East & North", ",South"),
    table("Type", ",National", " (North),State holiday", " (South),Local holiday"),
  ]) {
    expect(await read(file), file).toBe("03-01");
    expect(await read(file, { region: "north" }), file).toBe("03-01, 03-02");
    expect(await read(file, { calendar: "North" }), file).toBe("03-01, 03-02");
    expect(await read(file, { region: "all" }), file).toBe("03-01, 03-02, 03-03");
    expect(await read(file, { region: "Nort" }), file).toMatch(/"Nort". Its regions are .*north/i);
  }
  const excepting = table("States", ",All", ",National except North", ",North");
  expect(await read(excepting)).toBe("03-01, 03-02");
  expect(await read(excepting, { region: "North" })).toBe("03-01, 03-03");
  expect(await read(table("Region", ",All", ",North", ",South"), { region: "North" })).toBe(
    "03-01, 03-02",
  );

  for (const own of [
    table("Type", ",National", ",Regional", " (New Year),State holiday"),
    table("State", ",Goa", ",Goa", ",Goa"),
    table("Calendar,State", ",Pune,", ",Pune,Maharashtra", ",Pune,Maharashtra"),
    feed("SUMMARY:B (observed)|LOCATION:Head office", "SUMMARY:C|DESCRIPTION:Company holiday"),
  ])
    expect(await read(own), own).toBe("03-01, 03-02, 03-03");
});

test("an event that cannot be read is refused by name", async () => {
  const read = await reader();
  for (const event of [
    on("0230", "UID:1"),
    on("0929", "DTEND;VALUE=DATE:2027930"),
    on("0929", "DTEND;VALUE=DATE:20270901"),
    on("0929", "DTEND;VALUE=DATE:99990930"),
    on("0929", "DURATION:a day"),
    on("0929", "RRULE:FREQ=YEARLY|EXDATE:2028"),
    on("0228", "RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"),
    on("0228", "RRULE:FREQ=YEARLY;INTERVAL=0"),
    on("0228", "RRULE:FREQ=SECONDLY"),
    on("0228", "RRULE:FREQ=YEARLY;RSCALE=CHINESE"),
    on("0228", "RRULE:FREQ=MONTHLY;INTERVAL=12;BYMONTHDAY=30"),
    "DTSTART;VALUE=DATE:20270229",
    "DTSTART;VALUE=DATE:27270301",
    "DTSTART:20270929T250000Z",
    "UID:1",
  ])
    expect(await read(ics(`SUMMARY:Harvest|${event}`)), event).toMatch(/^file: .*Harvest/);
});

test("copied events that share a UID are all read, and a revised one once", async () => {
  const read = await reader();
  expect(await read(ics(on("0301", "UID:1"), on("0302", "UID:1")))).toBe("03-01, 03-02");
  expect(await read(ics(on("0302", "UID:1|SEQUENCE:2"), on("0301", "UID:1")))).toBe("03-02");
  expect(await read(ics(on("0301", "UID:__proto__")))).toBe("03-01");
  const moved = ics(
    on("0301", "UID:1|RRULE:FREQ=MONTHLY;COUNT=2"),
    on("0402", "UID:1|RECURRENCE-ID;VALUE=DATE:20270401"),
  );
  expect(await read(moved)).toBe("03-01, 04-02");
});

test("a repeat skips the months that lack its day", async () => {
  const read = await reader();
  expect(await read(ics(on("0131", "RRULE:FREQ=MONTHLY;COUNT=3")))).toBe("01-31, 03-31, 05-31");
  expect(await read(ics("DTSTART;VALUE=DATE:20240229|RRULE:FREQ=YEARLY"))).toBe("02-29");
});

test("a damaged calendar is imported or refused, and never throws", async () => {
  const { load } = await company([]);
  const whole = ics(
    on(
      "0301",
      "UID:1|SUMMARY:A|DTEND;VALUE=DATE:20270302|RRULE:FREQ=YEARLY;COUNT=2;BYMONTH=3;BYDAY=1MO",
    ),
    "SUMMARY:B|DTSTART;TZID=Asia/Tokyo:20270401T000000|DURATION:P1D|CATEGORIES:a,b|STATUS:CONFIRMED",
  );
  const slip = fc.tuple(fc.nat(whole.length), fc.nat(3), fc.constantFrom(...'0 9;:,="\n-T', ""));
  const property = fc.asyncProperty(slip, async ([at, cut, typed]) => {
    const file = whole.slice(0, at) + typed + whole.slice(at + cut);
    const report = await load("holidays", file, { calendar: "Office", dryRun: true });
    expect(report.ok).toBe(report.problems.length === 0);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test("a stray mark or accent does not start another calendar", async () => {
  const { load, rows } = await company(["employees"]);
  await load(
    "holidays",
    "Calendar,Date,Name\nPune.,2027-01-26,A\nZürich,2027-08-02,B\nZurich,2027-12-24,C",
  );
  expect((await rows("holidays")).map(({ calendar }) => calendar).sort()).toEqual([
    "Pune",
    "Zürich",
    "Zürich",
  ]);
});
