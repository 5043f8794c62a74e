import { loadConfig } from "../../src/app/config.js";
import { openRealCore } from "../../src/app/core.js";
import type { Payslip } from "../../src/hr/pay/payslip.js";
import { DEMO_PEOPLE } from "../../src/hr/people/demo.js";
import { freshEnv } from "./home.js";
import { testToolbox } from "./toolbox.js";

type Amounts = Record<string, number>;

/** A month's slip that adds up, paid on its last day. Amounts are minor units. */
export function slip(
  month: string,
  earnings: Amounts,
  deductions: Amounts = {},
  fields: Partial<Payslip> = {},
): Payslip {
  const total = (amounts: Amounts) => Object.values(amounts).reduce((a, b) => a + b, 0);
  const lines = (amounts: Amounts, kind: "earning" | "deduction") =>
    Object.entries(amounts).map(([name, amount]) => ({ name, kind, amount }));
  const [year, number] = month.split("-").map(Number);
  const lastDay = new Date(Date.UTC(year, number, 0)).toISOString().slice(0, 10);
  return {
    employeeId: "E1042",
    periodStart: `${month}-01`,
    periodEnd: lastDay,
    payDate: lastDay,
    currency: "INR",
    gross: total(earnings),
    deductions: total(deductions),
    net: total(earnings) - total(deductions),
    components: [...lines(earnings, "earning"), ...lines(deductions, "deduction")],
    ...fields,
  };
}

/** The demo's people as a real company, with only these slips and no holidays. */
export async function companyPaying(
  slips: Payslip[],
  { now = "2027-01-05T09:00:00Z", settings = {} } = {},
) {
  const env = await freshEnv({ HRDESK_NOW: now });
  const core = await openRealCore(loadConfig({ env }));
  await core.database.sql.insertInto("employees").values(DEMO_PEOPLE).execute();
  for (const { employeeId, periodStart, periodEnd, payDate, components, ...figures } of slips) {
    await core.database.sql
      .insertInto("payslips")
      .values({
        employee_id: employeeId,
        period_start: periodStart,
        period_end: periodEnd,
        pay_date: payDate ?? "",
        components: JSON.stringify(components),
        ...figures,
      })
      .execute();
  }
  await core.close();
  return testToolbox({ env, settings });
}
