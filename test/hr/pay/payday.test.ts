import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, weekdayOf } from "../../../src/common/dates.js";
import { nextPayday, weekendOf } from "../../../src/hr/pay/payday.js";
import { payrollSettings } from "../../../src/hr/pay/settings.js";
import { slip } from "../../support/payroll.js";

const isDayOff = (date: string) => [0, 6].includes(weekdayOf(date)) || date === "2027-01-01";
const paidOn = (dates: string[]) =>
  dates.map((date) => slip("2026-01", {}, {}, { periodEnd: date, payDate: date }));

test.each([
  [{ days: ["last"] }, "2027-01-05", "2027-01-29"],
  [{ days: ["last"] }, "2027-01-29", "2027-01-29"],
  [{ days: ["last"] }, "2027-01-30", "2027-02-26"],
  [{ days: [30], ifDayOff: "keep" }, "2028-02-01", "2028-02-29"],
  [{ days: [1] }, "2026-12-20", "2026-12-31"],
  [{ days: ["last"], ifDayOff: "after" }, "2027-02-01", "2027-02-01"],
  [{ days: ["last", 15] }, "2027-01-02", "2027-01-15"],
  [{ everyWeeks: 2, from: "2027-06-04" }, "2026-12-19", "2026-12-31"],
])("by the rule %j, on %s it is %s", (rule, today, date) => {
  expect(nextPayday({ ifDayOff: "before", ...rule }, [], today, isDayOff)).toEqual({
    date,
    basis: "company_rule",
  });
});

test("with no rule, a stored pay date comes before any expectation", () => {
  const slips = paidOn(["2026-11-30", "2026-12-31", "2027-01-20"]);
  expect(nextPayday(undefined, slips, "2027-01-05", isDayOff)).toEqual({
    date: "2027-01-20",
    basis: "payslip",
  });
});

test.each([
  ["month ends", ["2026-11-30", "2026-12-31"], "2027-01-29"],
  ["the 25th, and a bonus", ["2026-09-25", "2026-10-23", "2026-11-25", "2026-12-04"], "2027-01-25"],
  ["twice a month", ["2026-11-13", "2026-11-30", "2026-12-15", "2026-12-31"], "2027-01-15"],
  ["fortnights", ["2026-11-20", "2026-12-04", "2026-12-18", "2026-12-31"], "2027-01-15"],
  ["weeks", ["2026-12-09", "2026-12-16", "2026-12-23", "2026-12-30"], "2027-01-06"],
  ["no pattern", ["2026-10-07", "2026-11-19", "2026-12-02"], undefined],
  ["one payment", ["2026-12-31"], undefined],
  ["long ago", ["2026-06-30", "2026-07-31", "2026-08-31"], undefined],
])("the expectation from %s", (_, dates, date) => {
  expect(nextPayday(undefined, paidOn(dates), "2027-01-05", isDayOff)).toEqual(
    date && { date, basis: "expected" },
  );
});

test("a year of paydays made by a rule predicts that rule's next", () => {
  const schedule = fc.oneof(
    fc.record({ days: fc.tuple(fc.integer({ min: 1, max: 28 })) }),
    fc.constantFrom({ days: ["last"] }, { days: [15, "last"] }),
    fc.record({ everyWeeks: fc.constantFrom(1, 2, 4), from: fc.constant("2026-01-09") }),
  );
  const moves = fc.constantFrom("before", "after");
  fc.assert(
    fc.property(schedule, moves, fc.nat(700), (chosen, ifDayOff, offset) => {
      const rule = { ...chosen, ifDayOff };
      const dates = [addDays("2027-02-01", offset)];
      for (let count = 0; count < 13; count++) {
        dates.push(nextPayday(rule, [], addDays(dates.at(-1), 1), isDayOff).date);
      }
      const [, ...past] = dates.slice(0, -1);
      expect(past.filter(isDayOff)).toEqual([]);
      const expected = nextPayday(undefined, paidOn(past), addDays(past.at(-1), 1), isDayOff);
      expect(expected?.date).toBe(dates.at(-1));
    }),
    { seed: 4, numRuns: 200 },
  );
});

test.each([
  ["LY", [5, 6]],
  ["BD", [5, 6]],
  ["IR", [5]],
  ["AE", [6, 0]],
  [null, [6, 0]],
])("the weekend in %s is on days %j", (country, days) => {
  expect(weekendOf(payrollSettings.parse({}), country)).toEqual(days);
});
