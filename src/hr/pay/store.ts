import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import type { PayComponent, Payslip, Payslips } from "./payslip.js";

export function payslipStore(database: Database): Payslips {
  return {
    async of(employeeId) {
      const rows = await database.sql
        .selectFrom("payslips")
        .selectAll()
        .where("employee_id", "=", employeeId)
        .orderBy("period_end")
        .orderBy("period_start")
        .orderBy("pay_date")
        .execute();
      return rows.map(toPayslip);
    },
  };
}

function toPayslip(row: Tables["payslips"]): Payslip {
  return {
    employeeId: row.employee_id,
    periodStart: row.period_start,
    periodEnd: row.period_end,
    payDate: row.pay_date || null,
    currency: row.currency,
    gross: row.gross,
    deductions: row.deductions,
    net: row.net,
    components: JSON.parse(row.components) as PayComponent[],
  };
}
