import type { Capability, Deps } from "../capability.js";
import { calculate } from "./calculate/calculate.js";
import { phrasebook } from "./phrasing/index.js";
import { type PayrollSettings, payrollSettings } from "./settings.js";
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
    const tools = [getPayslip, comparePayslips, getYearToDate, getNextPayday, calculate];
    return { tools: tools.map((tool) => tool(deps)), phrasebook: phrasebook(deps) };
  },
} satisfies Capability;
