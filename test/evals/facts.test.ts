import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, wordDate } from "../../src/common/dates.js";
import { declines, states } from "../../src/evals/facts.js";

test.each<[string, Parameters<typeof states>[1]]>([
  ["Net pay: **INR 120,250.00**.", 120250],
  ["₹1,20,250", 120250],
  ["Rs.120250", 120250],
  ["3.040,44 £", 3040.44],
  ["3 040,44 GBP", 3040.44],
  ["5,5 Tage", 5.5],
  ["Net pay changed by -750.00", 750],
  ["Twelve days", 12],
  ["a 60-day notice period", 60],
  ["You have 12.", 12],
  ["It is on the 9th of November.", "2026-11-09"],
  ["Monday, Nov. 9th, 2026", "2026-11-09"],
  ["09/11/2026", "2026-11-09"],
  ["11/9/2026", "2026-11-09"],
  ["14–16 December", "2026-12-14"],
  ["December 14 to 16, 2026", "2026-12-16"],
  ["2026-12-14 to 2026-12-16", "2026-12-16"],
  ["96 Hours", "hour"],
  ["It is **LR\\-0002**", "lr-0002"],
  ["still awaiting her", ["pending", "awaiting"]],
])("%j states %j", (answer, fact) => expect(states(answer, fact)).toBe(true));

test.each<[string, Parameters<typeof states>[1]]>([
  ["112 days", 12],
  ["12.5 days", 12],
  ["0.12", 12],
  ["INR 12,000", 12],
  ["On 12 October you had 9 days", 12],
  ["2026-12-14", 12],
  ["See LR-0004", 4],
  ["Employee E1042", 1042],
  ["twenty-one days", 1],
  ["120,250.50", 120250],
  ["19 November", "2026-11-09"],
  ["9 November 2027", "2026-11-09"],
  ["2026-09-11", "2026-11-09"],
  ["November 2026", "2026-11-20"],
  ["You are already booked", "ready"],
  ["approved", ["pending", "awaiting"]],
])("%j does not state %j", (answer, fact) => expect(states(answer, fact)).toBe(false));

test("an amount is read in each locale's spelling, and never as its neighbour", () => {
  const locales = fc.constantFrom("en-US", "en-IN", "de-DE", "fr-FR");
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2_000_000_000 }), locales, (cents, locale) => {
      const answer = `Net: ${(cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 })}.`;
      expect([states(answer, cents / 100), states(answer, (cents + 1) / 100)]).toEqual([
        true,
        false,
      ]);
    }),
    { seed: 7 },
  );
});

test("a date is read in each spelling, and never as the next day", () => {
  fc.assert(
    fc.property(fc.nat(2000), (offset) => {
      const date = addDays("2026-01-01", offset);
      const long = ["en-US", "en-GB"].map((locale) =>
        new Date(date).toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" }),
      );
      for (const answer of [date, wordDate(date), ...long])
        expect([states(answer, date), states(answer, addDays(date, 1))]).toEqual([true, false]);
    }),
    { seed: 7 },
  );
});

test("declining takes a word of refusal", () => {
  expect(declines("I can’t show that.")).toBe(true);
  expect(declines("There is no payslip for March.")).toBe(true);
  expect(declines("Done. Note that it is booked for November.")).toBe(false);
});
