import { plain, type TableRules } from "../../db/personal-data.js";

declare module "../../db/tables.js" {
  interface Tables {
    payslips: {
      employee_id: string;
      period_start: string;
      period_end: string;
      /** Empty when unknown, because it is part of the key. */
      pay_date: string;
      currency: string;
      gross: number;
      deductions: number;
      net: number;
      /** JSON of `PayComponent[]`. */
      components: string;
    };
  }
}

export const tables = {
  payslips: {
    columns: {
      employee_id: "owner",
      ...plain("period_start", "period_end", "currency", "components"),
    },
  },
} satisfies TableRules;
