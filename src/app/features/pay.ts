import type { Tool } from "../../runtime/tool.js";
import { payslipStore } from "../../store/payslips.js";
import { comparePayslips } from "../../tools/pay/compare-payslips.js";
import { getPayslip } from "../../tools/pay/get-payslip.js";
import { getYearToDate } from "../../tools/pay/get-year-to-date.js";
import type { Core } from "../core.js";

export function payTools(core: Core): Tool[] {
  const payslips = payslipStore(core.database);
  return [
    getPayslip(payslips),
    comparePayslips(payslips),
    getYearToDate(payslips, core.people, core.config.settings.payroll),
  ];
}
