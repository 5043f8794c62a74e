import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calculate } from "../../../src/hr/pay/calculate/calculate.js";
import { openSandbox } from "../../../src/hr/pay/calculate/sandbox.js";
import { toMajorUnits } from "../../../src/hr/pay/payslip.js";
import { rendered } from "../../support/inspect-tool.js";
import { testToolbox } from "../../support/toolbox.js";

const evaluate = async (expression: string) => calculate().run({ expression }, undefined);

test.each([
  ["0.1+0.2", "0.3"],
  ["1.005*1000", "1005"],
  ["111075.10-111075", "0.1"],
  ["round(1.005, 2)", "1.01"],
  ["round(-2.5)", "-3"],
  ["round(1249, -2)", "1200"],
  ["Math.floor(1 / 3 * 3)", "1"],
  ["ceil(2 / 3 * 3)", "2"],
  ["1 / 3 * 3 - 1", "0"],
  ["-0", "0"],
  ["9007199254740993 + 0.01", "9007199254740993.01"],
  ["₹1,42,000 − ₹30,925.00", "111075"],
  ["(1,000 + 500) x 12", "18000"],
  ["15% of 2000", "300"],
  ["2000 + 10%", "2200"],
  ["2000 * (5% + 10%)", "300"],
  ["2000 * (1 - 10%)", "1800"],
  ["1000 * 1.05 ** 2", "1102.5"],
  ["-2^2 + 2^3^2 + 2^-1", "508.5"],
  ["10 - 4 - 3 + 24 / 4 / 3", "5"],
  ["1.21 ^ 0.5", "1.1"],
  ["sum(1, 2.5) + avg(1, 2) + min(3,4) + max(-1, abs(-2)) + sqrt(16)", "14"],
  ["Math.round(142,000 / 31 * 100) / 100", "4580.65"],
  ["round(1,42,500.50 / 30,2)", "4750.02"],
  ["sum(1,000, 2,000.50)", "3000.5"],
  ["1,000 + round(Math.max(100,200), 2)", "1200"],
  ["min(round(1,500),2000)", "1500"],
  ["sum([1, 2]) + Math.max(...[3,4])", "7"],
  ["Number((142_000 / 31).toFixed(2))", "4580.65"],
  ["return Math.trunc(-2.5);", "-2"],
  ["1 + 96.5 % 8 * 2 + 17%5 =", "4"],
  ["15 % of 200", "30"],
  [Array(499).fill("1").join("+"), "499"],
])("%s is %s", async (expression, result) => {
  expect(await evaluate(expression)).toEqual({ result, rounded: false });
});

test.each([
  ["1 / 0", "divides by zero"],
  ["sqrt(-1)", "no real value"],
  ["9 ^ 9 ^ 9", "30 digits"],
  ["1e999999999", "30 digits"],
  ["round(1, 1e9)", "decimal places"],
  ["sum(1,500,2,500)", "one number or several"],
  ["round(max(100,200 * 2), 2)", "one number or several"],
  ["max(100,200,Math.abs(3))", "one number or several"],
  ["max(1,000)", "one number or several"],
  ["1,5 + 2", "not understood"],
  ["1.234,56", "not understood"],
  ["10% 3", "not understood"],
  ["10 % 0", "divides by zero"],
  ["2027-01-05 - 2026-12-01", "Dates"],
  ["(1 + 2", "cut off"],
  ["abs(1, 2)", "wrong number"],
  ["(".repeat(200), "nested"],
  ["while(true){}", "not understood"],
  ["process.exit(1)", "not understood"],
  ['constructor("1")', "not understood"],
])("%s is refused: %s", async (expression, reason) => {
  await expect(evaluate(expression)).rejects.toThrow(reason);
});

test("sums of money agree with integer arithmetic", async () => {
  const cents = fc.integer({ min: -1e12, max: 1e12 });
  const major = (minor: number) => toMajorUnits(minor, "USD");
  await fc.assert(
    fc.asyncProperty(cents, cents, fc.integer({ min: 1, max: 365 }), async (a, b, days) => {
      const expression = `((${major(a)} - ${major(b)}) / ${days} * ${days}) * 100`;
      expect(await evaluate(expression)).toEqual({ result: String(a - b), rounded: false });
    }),
    { seed: 4, numRuns: 100 },
  );
});

test("a result that was cut short says so", async () => {
  const box = await testToolbox();
  expect(await rendered(box, "E1042", "calculate", { expression: "142000 / 3" })).toBe(
    "142000 / 3 ≈ **47,333.3333333333**",
  );
});

describe("the sandbox", () => {
  test("has nothing of the host", async () => {
    const run = await openSandbox("");
    const names = ["process", "require", "fetch", "std", "os", "setTimeout"];
    expect(run(`${JSON.stringify(names)}.filter((name) => name in globalThis)`)).toEqual({
      value: [],
    });
  });

  test.each([
    "for (;;) {}",
    "new ArrayBuffer(200e6)",
    "{ const kept = []; for (;;) kept.push(new ArrayBuffer(1e6)); }",
    "(function deeper() { deeper(); })()",
  ])("stops %s, and works afterwards", async (code) => {
    const run = await openSandbox("");
    expect(run(code)).toEqual({ overLimit: true });
    expect(run("1 + 1")).toEqual({ value: 2 });
  });
});
