import { expect, test } from "vitest";
import { rendered } from "../../support/inspect-tool.js";
import { companyPaying, slip } from "../../support/payroll.js";

const inLondon = { employeeId: "E2001", currency: "GBP" };

test("a month with no slip names the months that have one", async () => {
  const { call } = await companyPaying([slip("2026-10", { A: 1 }), slip("2026-12", { A: 1 })]);
  expect(await call("E1042", "get_payslip", { month: "2026-11" })).toMatchObject({
    code: "not_found",
    error: "There is no payslip for November 2026. Your latest is for December 2026.",
    hint: expect.stringContaining("2026-12, 2026-10"),
  });
  expect(await call("E1042", "get_payslip", { month: "2026-13" })).toMatchObject({
    code: "invalid_arguments",
  });
  expect(await call("E1043", "get_payslip")).toMatchObject({ code: "not_found" });
});

test("each currency has its own decimals and its own total", async () => {
  const box = await companyPaying([
    slip("2026-12", { "Pay | *base*": 350000 }, { Tax: 1 }, { currency: "JPY", payDate: null }),
    slip("2026-12", { Allowance: 120505 }, {}, { currency: "KWD" }),
  ]);
  expect(await box.call("E1042", "get_payslip")).toMatchObject({
    slips: [{ pay_date: null, net: "349999" }, { net: "120.505" }],
    totals: [{ currency: "JPY" }, { currency: "KWD" }],
  });
  const answer = await rendered(box, "E1042", "get_payslip");
  expect(answer).toContain("**JPY 349,999** and **KWD 120.505**");
  expect(answer).toContain(String.raw`| Pay \| \*base\* | 350,000 |`);
});

test("a comparison gives causes, offsets and what the slips do not itemise", async () => {
  const box = await companyPaying([
    slip("2026-09", { Basic: 1000_00, Bonus: 300_00 }, { TAX: 200_00 }),
    slip("2026-12", { Basic: 1000_00 }, { Tax: 150_00 }, { deductions: 160_00, net: 840_00 }),
  ]);
  expect(await rendered(box, "E1042", "compare_payslips")).toBe(
    "Your net pay is **INR 840.00** for December 2026, against INR 1,100.00 for September 2026. Net pay is down 260.00 because Bonus fell by 300.00 and Unitemised deductions rose by 10.00, although Tax fell by 50.00.",
  );
  const compare = (args: object) => box.call("E1042", "compare_payslips", args);
  expect(await compare({ month: "2026-09" })).toMatchObject({ code: "not_found" });
  expect(await compare({ against: "2026-12" })).toMatchObject({ code: "invalid_arguments" });
});

test("a comparison never sets one currency against another", async () => {
  const box = await companyPaying([
    slip("2026-11", { Basic: 100_00 }),
    slip("2026-12", { Basic: 100_00 }, {}, { currency: "GBP" }),
  ]);
  const answer = await rendered(box, "E1042", "compare_payslips");
  expect(answer).toContain("Only one of the two months was paid in GBP");
  expect(answer).not.toMatch(/is (up|down)/);
});

test("year to date follows each country's tax year, and leaves out what is unpaid", async () => {
  const box = await companyPaying([
    slip("2026-03", { Basic: 1_00 }, {}, { payDate: "2026-04-07" }),
    slip("2026-04", { Basic: 20_00 }, { Tax: 2_00 }),
    slip("2026-12", { Basic: 300_00 }, { Tax: 30_00 }, { payDate: null }),
    slip("2027-01", { Basic: 4000_00 }),
    slip("2026-03", { Basic: 1_00 }, {}, { ...inLondon, payDate: "2026-04-05" }),
    slip("2026-03", { Basic: 20_00 }, {}, { ...inLondon, payDate: "2026-04-06" }),
    slip("2026-12", { Basic: 1_00 }, {}, { employeeId: "E3001", currency: "USD" }),
  ]);
  expect(await box.call("E1042", "get_year_to_date")).toMatchObject({
    tax_year: { start: "2026-04-01", end: "2027-03-31" },
    months_summed: ["2026-04", "2026-12"],
    totals: [{ gross: "320.00", net: "288.00", deductions: [{ name: "Tax", amount: "32.00" }] }],
  });
  expect(await rendered(box, "E2001", "get_year_to_date")).toContain(
    "2026-04-06 to 2027-04-05, your net pay comes to **GBP 20.00**",
  );
  expect(await box.call("E2001", "get_year_to_date", { year: 2025 })).toMatchObject({
    totals: [{ net: "1.00" }],
  });
  expect(await box.call("E3001", "get_year_to_date")).toMatchObject({
    code: "not_found",
    error: expect.stringContaining("2027-01-01 to 2027-12-31"),
    hint: expect.stringContaining("2026"),
  });
});

test("a company sets its own tax year", async () => {
  const settings = { payroll: { taxYearStart: { IN: "07-01" } } };
  const slips = [slip("2026-06", { A: 1_00 }), slip("2026-07", { A: 2_00 })];
  const { call } = await companyPaying(slips, { settings });
  expect(await call("E1042", "get_year_to_date")).toMatchObject({ totals: [{ net: "2.00" }] });
});

test("payday follows the country's rule, weekend and holidays", async () => {
  const payroll = {
    payday: { default: { days: [28] }, GB: { days: [8] } },
    weekend: { GB: ["Friday", "Saturday"] },
  };
  const box = await companyPaying([], { settings: { payroll } });
  const holiday = { calendar_key: "pune", calendar: "Pune", date: "2027-01-28", name: "A holiday" };
  await box.core.database.sql.insertInto("holidays").values(holiday).execute();
  expect(await rendered(box, "E1042", "get_next_payday")).toBe(
    "Your next payday is **Wed 27 Jan 2027**, in 22 days.",
  );
  expect(await box.call("E2001", "get_next_payday")).toMatchObject({
    date: "2027-01-07",
    caveat: expect.stringContaining("holidays are not loaded"),
  });
});
