import { wordsOf } from "../../../import/cell.js";
import {
  type Column,
  type Header,
  type Layout,
  type Table,
  textAt,
} from "../../../import/table.js";
import { lacksPerson, PERSON, PERSON_KEYS, REPORT_LINES } from "../../people/import/layout.js";

const PAYSLIP = {
  ...PERSON,
  periodStart: `period start, pay period start, period start date, pay period start date,
    period beginning, period beginning date, period begin, period begin date, pay period begin, pay period begin date,
    pay period from, pay start date, period from, start date, from date, from`,
  periodEnd: `period end, pay period end, period end date, pay period end date, period ending,
    period ending date, pay period ending, pay period to, pay end date, period to, end date, to date, to`,
  period: `pay period, payroll period, pay month, payroll month, salary month, wage month,
    month year, month and year, salary period, month, period`,
  year: "year",
  payDate:
    "pay date, payment date, pay day, check date, cheque date, paid on, date paid, paid date, date of payment, payout date",
  currency: "currency, currency code, pay currency, ccy",
  gross: `gross pay, gross, gross earnings, total earnings, total gross, total gross pay,
    gross amount, gross salary, gross wages, earnings total, total payments, total earning,
    earned gross, gross earned, gross earning, gross total, total pay`,
  deductions: `total deductions, total deduction, deductions total, deduction total, total ded,
    total dedn, gross deductions, gross deduction, deductions`,
  net: `net pay, net, net salary, net amount, net payable, net salary payable, net wages,
    total net pay, take home, take home pay, net take home, nett pay, net paid, net payment,
    net pay amount, net amount payable, net payable amount, net earnings, total net, in hand salary`,
};
type PayslipField = keyof typeof PAYSLIP;
export type SlipTable = Table<PayslipField>;

/** Figures that stand beside a slip's own: the year's so far, and the employer's. */
export const NOT_OF_THIS_SLIP =
  /\b(ytd|qtd|mtd|(year|quarter) to date|cumulative|employers?|er|ers|company(?! (bonus|loan|car|sick))|ctc)\b/;

export const payslipLayout: Layout<PayslipField> = {
  aliases: PAYSLIP,
  keys: PERSON_KEYS,
  roles: ["earning", "deduction", "component", "componentType", "amount"],
  unwanted: NOT_OF_THIS_SLIP,
  lines: REPORT_LINES,
  // A register with a "Sick Pay" column fits the layout of balances too.
  rank: 2,
  review: dropNumberedPeriod,
  lacks: (header) =>
    lacksPerson(header) ?? (header.fields.net || lineColumnsOf(header) ? undefined : "net"),
};

/** "Period 10" may be a tax month or a week, so it is not taken for October. */
function dropNumberedPeriod({ fields, rows }: SlipTable): void {
  const { period } = fields;
  if (!period || period.mappedTo || /month/i.test(period.label)) return;
  if (rows.every((row) => /^\d\d?$/.test(textAt(row, period)))) delete fields.period;
}

interface LineColumns {
  component: Column;
  type: Column | undefined;
  amount: Column;
}

const COMPONENT =
  /^((salary|pay|payroll) )?(component|element|item|head)( name| description)?$|^(pay code|wage type)$/;
const TYPE =
  /^((component|element|item|line|pay) )?(type|category|classification|kind)$|^earnings? deductions?$/;
const AMOUNT = /^(current )?(amount|value)( [a-z]{3})?$/;

/** The columns of a file that has a row for each component of a slip, if it is such a file. */
export function lineColumnsOf({ others, fields }: Header<"net">): LineColumns | undefined {
  const find = (role: string, header: RegExp): Column | undefined =>
    others.find(({ mappedTo }) => mappedTo === role) ??
    others.find(({ mappedTo, title }) => !mappedTo && header.test(wordsOf(title)));
  const component =
    find("component", COMPONENT) ?? (fields.net ? undefined : find("component", /^description$/));
  const amount = find("amount", AMOUNT);
  return component && amount && { component, amount, type: find("componentType", TYPE) };
}
