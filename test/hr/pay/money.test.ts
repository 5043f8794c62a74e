import { Decimal } from "decimal.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decimalsOf, formatMoney, toMajorUnits } from "../../../src/hr/pay/payslip.js";
import { payrollSettings } from "../../../src/hr/pay/settings.js";
import { comparePay, effectOnNet, taxYears, totalsByCurrency } from "../../../src/hr/pay/totals.js";
import { slip } from "../../support/payroll.js";

const seeded = { seed: 4, numRuns: 200 };
const currency = fc.constantFrom("INR", "JPY", "KWD");
const amount = fc.integer({ min: -1e9, max: 1e12 });
const amounts = fc.dictionary(fc.constantFrom("Basic", "basic ", "Tax", "__proto__"), amount);
const slips = fc.array(
  fc
    .tuple(amounts, amounts, currency, fc.constantFrom(0, 0, 12_345))
    .map(([earnings, deductions, currency, unitemised]) => {
      const made = slip("2026-12", earnings, deductions, { currency });
      return { ...made, gross: made.gross + unitemised, net: made.net + unitemised };
    }),
  { maxLength: 5 },
);
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

test.each([
  [243754, "GBP", "GBP 2,437.54"],
  [-5, "USD", "USD -0.05"],
  [-0, "USD", "USD 0.00"],
  [1234567, "JPY", "JPY 1,234,567"],
  [1234567, "KWD", "KWD 1,234.567"],
  [1234567, "IQD", "IQD 1,234.567"],
  [1234567, "PKR", "PKR 12,345.67"],
  [1234567, "IDR", "IDR 12,345.67"],
  [1234567, "HUF", "HUF 12,345.67"],
])("%i %s is %s", (minor, code, shown) => {
  expect(formatMoney(toMajorUnits(minor, code), code)).toBe(shown);
});

test("major units and grouping lose no digit", () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), currency, (minor, code) => {
      const digits = formatMoney(toMajorUnits(minor, code), code).slice(4).replaceAll(",", "");
      expect(new Decimal(digits).times(10 ** decimalsOf(code)).toNumber()).toBe(minor);
    }),
    seeded,
  );
});

test("totals keep currencies apart, and their components add up to net", () => {
  fc.assert(
    fc.property(slips, (all) => {
      const totals = totalsByCurrency(all);
      expect(sum(totals.map((total) => total.slips))).toBe(all.length);
      for (const { currency, net, components } of totals) {
        expect(net).toBe(sum(all.filter((s) => s.currency === currency).map((s) => s.net)));
        expect(sum(components.map(effectOnNet))).toBe(net);
      }
    }),
    seeded,
  );
});

test("the changes explain the whole move in net pay", () => {
  fc.assert(
    fc.property(slips, slips, (earlier, later) => {
      for (const { before, after, changes } of comparePay(earlier, later)) {
        expect(sum(changes.map(effectOnNet))).toBe(after.net - before.net);
      }
      expect(comparePay(later, later.toReversed()).flatMap((c) => c.changes)).toEqual([]);
    }),
    seeded,
  );
});

test("a date lies in the period of its tax year", () => {
  const date = fc.date({
    min: new Date("2020-01-01"),
    max: new Date("2030-01-01"),
    noInvalidDate: true,
  });
  fc.assert(
    fc.property(date, fc.constantFrom("GB", "IN", "US", "ZA", null), (instant, country) => {
      const day = instant.toISOString().slice(0, 10);
      const years = taxYears(payrollSettings.parse({}), country);
      const { start, end } = years.period(years.containing(day));
      expect([start, day, end].sort()).toEqual([start, day, end]);
      expect(years.containing(end)).toBe(years.containing(start));
    }),
    seeded,
  );
});

test.each([
  { taxYearStart: { GB: "02-29" } },
  { taxYearStart: { gb: "04-06" } },
  { payday: { default: { days: [] } } },
  { payday: { US: { everyWeeks: 2 } } },
])("the rules refuse %j", (rules) => {
  expect(payrollSettings.safeParse(rules).success).toBe(false);
});
