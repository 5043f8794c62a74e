import { addDays, dateOf, weekdayOf, yearOf } from "../../common/dates.js";
import type { Tables } from "../../db/tables.js";
import type { Deps, Rows } from "../capability.js";
import { demoYears } from "../people/demo.js";
import type { PayComponent } from "./payslip.js";

/** In major units. The figures are invented and follow no tax code. */
interface Pay {
  currency: string;
  earnings: Record<string, number>;
  deductions: Record<string, number>;
}

/** Tax rises through the tax year, so any two months in a row have a change to explain. */
function india(basic: number, month: number): Pay {
  const sinceApril = (month + 8) % 12;
  return {
    currency: "INR",
    earnings: { Basic: basic, HRA: basic * 0.4, "Special Allowance": basic * 0.2 },
    deductions: {
      "Provident Fund": basic * 0.12,
      "Professional Tax": 200,
      "Income Tax": basic * 0.1 + sinceApril * 750,
    },
  };
}

function britain(salary: number, month: number): Pay {
  const onCall = month % 2 === 0 ? 240 : 0;
  const taxable = salary + onCall - 1048;
  return {
    currency: "GBP",
    earnings: { Salary: salary, "On-call Allowance": onCall },
    deductions: {
      "Income Tax": taxable * 0.2,
      "National Insurance": taxable * 0.08,
      Pension: salary * 0.05,
    },
  };
}

function america(salary: number, month: number): Pay {
  const bonus = [250, 0, 1500][(month - 1) % 3] ?? 0;
  const gross = salary + bonus;
  return {
    currency: "USD",
    earnings: { Salary: salary, Bonus: bonus },
    deductions: {
      "Federal Income Tax": gross * 0.14,
      "State Income Tax": gross * 0.05,
      "Social Security": gross * 0.062,
      Medicare: gross * 0.0145,
      "401(k)": salary * 0.04,
    },
  };
}

const PAYROLL = [
  ["E1042", india, 90_000],
  ["E1043", india, 80_000],
  ["E1001", india, 180_000],
  ["E2001", britain, 4100],
  ["E9001", britain, 3800],
  ["E3001", america, 7250],
  ["E9002", america, 11_000],
] as const;

function componentsOf(amounts: Record<string, number>, kind: PayComponent["kind"]): PayComponent[] {
  return Object.entries(amounts)
    .filter(([, amount]) => amount > 0)
    .map(([name, amount]) => ({ name, kind, amount: Math.round(amount * 100) }));
}

const total = (components: PayComponent[]): number =>
  components.reduce((sum, { amount }) => sum + amount, 0);

/** Everyone's slip for one month, paid on its last weekday. */
export function demoPayslips(year: number, month: number): Tables["payslips"][] {
  const lastDay = dateOf(year, month + 1, 0);
  const pastFriday = Math.max(0, (weekdayOf(lastDay) || 7) - 5);
  return PAYROLL.map(([id, payOf, salary]) => {
    const pay = payOf(salary, month);
    const earnings = componentsOf(pay.earnings, "earning");
    const deductions = componentsOf(pay.deductions, "deduction");
    return {
      employee_id: id,
      period_start: dateOf(year, month, 1),
      period_end: lastDay,
      pay_date: addDays(lastDay, -pastFriday),
      currency: pay.currency,
      gross: total(earnings),
      deductions: total(deductions),
      net: total(earnings) - total(deductions),
      components: JSON.stringify([...earnings, ...deductions]),
    };
  });
}

export function rows(today: string): Rows {
  // Early in the first year, last month and the one before it are in the year before.
  const years = demoYears(yearOf(addDays(today, -59)), yearOf(today));
  const months = Array.from({ length: 12 }, (_, index) => index + 1);
  return {
    payslips: years.flatMap((year) => months.flatMap((month) => demoPayslips(year, month))),
  };
}

/** This month is not paid yet, even if the clock was set back to it. */
export async function seed({ database }: Deps, today: string): Promise<void> {
  await database.sql
    .deleteFrom("payslips")
    .where("period_end", ">=", `${today.slice(0, 7)}-01`)
    .execute();
}
