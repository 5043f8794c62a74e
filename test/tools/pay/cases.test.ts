import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { payslipContent } from "../../../src/hr/documents/payslip.js";
import { rendered } from "../../support/inspect-tool.js";
import { companyPaying, slip } from "../../support/payroll.js";

// Meera's and Tom's slips in examples/company, paid to the demo's people in Pune and London.
const [MEERA, TOM] = ["E1042", "E2001"];
const earnings = { Basic: 100000_00, HRA: 42000_00 };
const taxed = (tax: number) => ({ PF: 12000_00, "Professional Tax": 200_00, "Income Tax": tax });
const toTom = (payDate: string) => ({ employeeId: TOM, currency: "GBP", payDate });
const charged = (insurance: number, tax: number) => ({
  "National Insurance": insurance,
  "Income Tax": tax,
});
const SLIPS = [
  slip("2026-11", earnings, taxed(14350_00)),
  slip("2026-12", earnings, taxed(18725_00)),
  slip("2026-12", { Basic: 3250_00 }, charged(176_16, 636_30), toTom("2026-12-23")),
  slip("2026-12", { Bonus: 900_00 }, charged(72_00, 178_00), toTom("2026-12-30")),
];

describe.each(["UTC", "America/Los_Angeles", "Pacific/Kiritimati"])("on a host in %s", (zone) => {
  beforeEach(() => void vi.stubEnv("TZ", zone));
  afterEach(() => void vi.unstubAllEnvs());

  test("Tom's December is two slips, 3,087.54 in all", async () => {
    const box = await companyPaying(SLIPS);
    expect(await box.call(TOM, "get_payslip", { month: "2026-12" })).toMatchObject({
      slips: [
        { currency: "GBP", gross: "3250.00", net: "2437.54", pay_date: "2026-12-23" },
        { currency: "GBP", gross: "900.00", net: "650.00", pay_date: "2026-12-30" },
      ],
      totals: [{ currency: "GBP", net: "3087.54" }],
    });
    expect(await rendered(box, TOM, "get_payslip")).toContain("December 2026 is **GBP 3,087.54**");
    // Two payments for one month are no weekly pattern.
    expect(await box.call(TOM, "get_next_payday")).toMatchObject({ code: "not_found" });
  });

  test("Meera's December is down 4,375.00 because of income tax", async () => {
    const box = await companyPaying(SLIPS);
    expect(await box.call(MEERA, "compare_payslips")).toMatchObject({
      month: "2026-12",
      against: "2026-11",
      comparisons: [
        {
          net_change: "-4375.00",
          changes: [{ name: "Income Tax", change: "4375.00", effect_on_net: "-4375.00" }],
          explanation: "Net pay is down 4,375.00 because Income Tax rose by 4,375.00.",
        },
      ],
    });
    expect(await rendered(box, MEERA, "get_next_payday")).toMatch(
      /likely to be \*\*Fri 29 Jan 2027\*\*.*only an expectation/,
    );
  });

  test("pay counts from its date where the employee is", async () => {
    const { call } = await companyPaying(SLIPS, { now: "2026-12-30T19:00:00Z" });
    expect(await call(MEERA, "get_year_to_date")).toMatchObject({ totals: [{ net: "226525.00" }] });
    expect(await call(MEERA, "get_next_payday")).toMatchObject({
      date: "2026-12-31",
      days_away: 0,
    });
  });

  test("a PDF's dates do not move", () => {
    const content = payslipContent({ id: MEERA, name: "Meera" }, "2026-12", [SLIPS[1]], null);
    expect(JSON.stringify(content)).toContain("1 December 2026 to 31 December 2026");
  });
});
