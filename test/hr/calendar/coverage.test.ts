import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, datesIn } from "../../../src/common/dates.js";
import { coverageOf, gapsIn, rangeAround } from "../../../src/hr/calendar/holidays.js";

test.each([
  ["2027-12-24", "2027-01-01 2027-12-31"],
  ["2027-04-02 2027-12-25 2028-03-17", "2027-04-01 2028-03-31"],
  ["2027-05-01 2028-01-26", "2027-04-01 2028-03-31"],
  ["2027-09-06 2028-08-28", "2027-09-01 2028-08-31"],
  ["2027-03-26 2027-12-27 2028-01-03", "2027-01-01 2028-01-03"],
  ["2027-12-31 2028-07-04", "2027-12-31 2028-12-31"],
  ["2026-12-25 2027-01-01 2027-12-27", "2026-12-01 2027-12-31"],
  ["2026-01-26 2027-11-05", "2026-01-01 2027-12-31"],
  ["2027-01-01 2028-03-17", "2027-01-01 2028-03-31"],
  ["2026-05-01 2028-05-01", "2026-01-01 2026-12-31, 2028-01-01 2028-12-31"],
])("a list of %s covers %s", (dates, covered) => {
  const ranges = coverageOf(dates.split(" ")).map(({ start, end }) => `${start} ${end}`);
  expect(ranges.join(", ")).toBe(covered);
});

test("a list covers its own holidays, and every other date is covered or in a gap", () => {
  const date = fc.nat(1400).map((days) => addDays("2026-01-01", days));
  const property = fc.property(fc.array(date, { maxLength: 5 }), date, (holidays, start) => {
    const covered = coverageOf(holidays);
    const range = { start, end: addDays(start, 90) };
    const gaps = gapsIn(covered, range);
    expect(holidays.filter((day) => !rangeAround(covered, day))).toEqual([]);
    expect(gaps.flatMap(datesIn)).toEqual(
      datesIn(range).filter((day) => !rangeAround(covered, day)),
    );
  });
  fc.assert(property, { seed: 7 });
});
