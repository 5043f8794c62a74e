import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { payslipContent } from "../../../src/hr/documents/document.js";
import { rendered } from "../../support/inspect-tool.js";
import { leaveCompany, MEERA, TOM } from "../../support/leave.js";
import { slip } from "../../support/payroll.js";

const paidCompany = (now?: string) => leaveCompany({ now, kinds: ["employees", "payslips"] });

describe.each(["UTC", "America/Los_Angeles", "Pacific/Kiritimati"])("on a host in %s", (zone) => {
  beforeEach(() => void vi.stubEnv("TZ", zone));
  afterEach(() => void vi.unstubAllEnvs());

  test("Tom's December is two slips, 3,087.54 in all", async () => {
    const box = await paidCompany();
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
    const box = await paidCompany();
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
    const { call } = await paidCompany("2026-12-30T19:00:00Z");
    expect(await call(MEERA, "get_year_to_date")).toMatchObject({ totals: [{ net: "226525.00" }] });
    expect(await call(MEERA, "get_next_payday")).toMatchObject({
      date: "2026-12-31",
      days_away: 0,
    });
  });

  test("a PDF's dates do not move", () => {
    const content = payslipContent(
      { id: MEERA, name: "Meera" },
      "2026-12",
      [slip("2026-12", { Basic: 1 })],
      null,
    );
    expect(JSON.stringify(content)).toContain("1 December 2026 to 31 December 2026");
  });
});

test("pay keeps its decimals from the import to the PDF", async () => {
  const { load, call } = await paidCompany();
  const header = "Employee ID,Period Start,Period End,Currency,Basic,Gross Pay,Tax,Net Pay";
  await load("payslips", `${header}\n${TOM},2027-01-01,2027-01-31,PKR,900.75,900.75,0.25,900.50`);
  expect((await call(TOM, "get_payslip")).slips).toMatchObject([
    { gross: "900.75", net: "900.50" },
  ]);
  const paid = slip("2027-01", { Basic: 900_50 }, {}, { currency: "PKR" });
  expect(
    JSON.stringify(payslipContent({ id: TOM, name: "Tom" }, "2027-01", [paid], null)),
  ).toContain("900.50");
});

test("a month with fewer payslips says so first", async () => {
  const { load, call } = await paidCompany();
  const header = "Employee ID,Period Start,Period End,Currency,Basic,Gross Pay,Net Pay";
  await load("payslips", `${header}\n${TOM},2027-01-01,2027-01-31,GBP,3000,3000,3000`);
  expect((await call(TOM, "compare_payslips")).comparisons).toMatchObject([
    { explanation: expect.stringMatching(/^The number of payslips went from 2 to 1.*down 87.54/) },
  ]);
});
