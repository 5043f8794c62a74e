import { calendarDeps } from "../calendar/store.js";
import type { Capability, Deps } from "../capability.js";
import { refuseOthers } from "../people/others.js";
import { calculate } from "./calculate/calculate.js";
import { phrasebook } from "./phrasing.js";
import { type PayrollSettings, payrollSettings } from "./settings.js";
import { payslipStore } from "./store.js";
import { tables } from "./tables.js";
import { comparePayslips } from "./tools/compare.js";
import { getNextPayday } from "./tools/payday.js";
import { getPayslip, getYearToDate } from "./tools/payslips.js";

export const pay = {
  settings: { payroll: payrollSettings },
  tables,
  examples: "pay/examples.txt",
  demo: () => import("./demo.js"),
  importers: { payslips: () => import("./import/index.js") },
  open(deps: Deps<{ payroll: PayrollSettings }>) {
    const payslips = payslipStore(deps.database);
    const { payroll } = deps.config.settings;
    return {
      tools: [
        getPayslip(payslips),
        comparePayslips(payslips),
        getYearToDate(payslips, deps.people, payroll),
        getNextPayday(payslips, calendarDeps(deps), payroll),
        calculate(),
      ],
      phrasebook: phrasebook(refuseOthers(deps)),
    };
  },
} satisfies Capability;
