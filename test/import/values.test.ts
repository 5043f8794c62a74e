import fc from "fast-check";
import { expect, test } from "vitest";
import { toMajorUnits } from "../../src/hr/pay/payslip.js";
import { isCurrencySign } from "../../src/import/codes.js";
import { isEmptyDate, parseDate } from "../../src/import/dates.js";
import { readDecimal, toUnits } from "../../src/import/numbers.js";

const SEEDED = { seed: 7, numRuns: 200 };
const cents = (text: string, mark?: "." | ",") =>
  toUnits(readDecimal(text, "Pay", { mark, decimals: 2, accepts: isCurrencySign })!, 2, false);

test("an amount written in any locale is read to the cent", () => {
  const formats = ["en-US", "en-IN", "de-DE", "fr-FR", "de-CH"].map(
    (locale) => new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }),
  );
  fc.assert(
    fc.property(
      fc.integer({ min: -1e13, max: 1e13 }),
      fc.constantFrom(...formats),
      (amount, format) => {
        expect(cents(format.format(toMajorUnits(amount, "EUR")))).toBe(amount);
      },
    ),
    SEEDED,
  );
});

test("amounts as payroll systems print them", () => {
  const written = [
    "Rs. 1,42,000/-",
    "(500.00)",
    "62,000.00 USD",
    "500-",
    "1.42E+05",
    "3181.6499999999996",
  ];
  expect(written.map((text) => cents(text))).toEqual([
    14200000, -50000, 6200000, -50000, 14200000, 318165,
  ]);
  for (const text of ["1,2,3", "about 5", "NaN", "5%", "1.234"])
    expect(() => cents(text)).toThrow(/number/);
});

test("a date in any spelling is the same day", () => {
  const formats = [
    ["en-GB", "short", "dmy"],
    ["en-GB", "full", "mdy"],
    ["en-US", "short", "mdy"],
    ["en-US", "medium", "dmy"],
    ["de-DE", "medium", "dmy"],
  ].map(([locale, dateStyle, order]) => ({
    order,
    format: new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" }),
  }));
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 30_000 }),
      fc.constantFrom(...formats),
      (days, { order, format }) => {
        const date = new Date(days * 86_400_000);
        const iso = date.toISOString().slice(0, 10);
        expect(parseDate(format.format(date), order)).toBe(iso);
        expect(parseDate(String(days + 25_569), order)).toBe(iso);
      },
    ),
    SEEDED,
  );
  expect([parseDate("05-Jan-2027", "mdy"), parseDate("31/02/2027", "dmy")]).toEqual([
    "2027-01-05",
    undefined,
  ]);
  expect(["1899-12-29", "31/12/4712"].every(isEmptyDate)).toBe(true);
});
