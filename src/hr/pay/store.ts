import type { Database } from "../../db/database.js";
import type { PayComponent, Payslip } from "./payslip.js";

/** One person's slips, oldest first. */
export async function payslipsOf(database: Database, employeeId: string): Promise<Payslip[]> {
  const rows = await database.sql
    .selectFrom("payslips")
    .selectAll()
    .where("employee_id", "=", employeeId)
    .orderBy("period_end")
    .orderBy("period_start")
    .orderBy("pay_date")
    .execute();
  return rows.map((row) => ({
    employeeId: row.employee_id,
    periodStart: row.period_start,
    periodEnd: row.period_end,
    payDate: row.pay_date || null,
    currency: row.currency,
    gross: row.gross,
    deductions: row.deductions,
    net: row.net,
    components: JSON.parse(row.components) as PayComponent[],
  }));
}
