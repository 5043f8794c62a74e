import { anyOf, wordsOf } from "../../../import/cell.js";
import type { Column, Layout, Table } from "../../../import/table.js";
import { lacksPerson, PERSON, PERSON_KEYS, REPORT_LINES } from "../../people/import/layout.js";

const BALANCE = {
  ...PERSON,
  leaveType: `leave type, leave name, time off plan, absence plan, time off type, absence type,
    leave type name, time off policy, policy name, leave plan, leave policy, leave category, plan name, accrual policy,
    time off name, leave code, policy, plan, type`,
  balance: `closing balance, ending period balance, ending balance, current balance, balance,
    available balance, leave balance, remaining balance, remaining, available, balance days,
    balance hours, days remaining, hours remaining, days available, hours available,
    available days, available hours, remaining days, remaining hours, balance remaining, days left,
    hours left, closing, closing bal, bal, balance leaves, leaves available, available leaves,
    remaining leaves, remaining entitlement, entitlement remaining, remaining allowance,
    allowance remaining, time off balance`,
  unit: "unit, unit of time, units, uom, unit of measure",
  year: "year, leave year, calendar year, holiday year",
  from: "from date, period start, period start date, valid from, leave year start, start date, from",
  to: "to date, period end, period end date, valid to, valid until, leave year end, end date, to",
};
export type BalanceField = keyof typeof BALANCE;

export const balanceLayout: Layout<BalanceField> = {
  aliases: BALANCE,
  keys: PERSON_KEYS,
  roles: ["leave"],
  unwanted: /\b(opening|beginning|bank|loan)\b/,
  lines: REPORT_LINES,
  rank: 1,
  review: preferColumnPerType,
  lacks: (header) =>
    lacksPerson(header) ??
    (header.fields.balance || header.others.some(isLeaveColumn) ? undefined : "balance"),
};

export type Unit = "days" | "hours";

const LEAVE =
  anyOf(`leaves?, pto, vacation, sick, sickness, holidays?, casual, earned, annual, privilege, time off,
  comp off, compensatory, toil, in lieu, maternity, paternity, parental, bereavement, compassionate, sabbatical,
  personal days?, floating, jury duty, wellness, volunteer, marriage, menstrual, study, adoption, cl, el, sl, pl, al`);
const NOT_A_BALANCE =
  anyOf(`opening, beginning, taken, used, availed, booked, accrued, accrual, allocated, allotted,
  granted, credited, entitlement, entitled, allowance, expired, lapsed, pending, scheduled, carried, carry ?over,
  forward, encashed, encashment, total, type, name, plan, policy, year, date, start, end, from, to, approver, id, no, number,
  status, reason, rate, pay, salary, ctc, income, bonus, gross, value, amount, liability, calendar, list, on leave,
  op, opn, open, ob, b ?f, c ?f, credits?, debits?, debited, adj, adjusted, adjustments?, consumed, utili[sz]ed, applied,
  approved, requested, planned, eligible, eligibility, quota, limit, cap, max, forfeited, without pay, lop, lwp,
  (?<=\\w )(?<!(?:balances?|closing|available|types?|^leaves?) )earned$`);
const NOT_OF_THE_NAME =
  /\b(closing|available|current|remaining|ending|left|balances?)\b|\bbal\b\.?|[([]?\b(in )?(days|hours|hrs)[)\]]?$/gi;

/** In a file with a column for each leave type, the type whose balance this one holds. */
export function leaveTypeOf({ group, label }: Pick<Column, "group" | "label">): string {
  const [own, above] = [label, group].map((text) =>
    text
      .replace(NOT_OF_THE_NAME, "")
      .replace(/\(\s*\)/, "")
      .replace(/\s+/g, " ")
      .replace(/^[ :-]+|[ :-]+$/g, ""),
  );
  return own || above || "";
}

export function isLeaveColumn(column: Column): boolean {
  if (column.mappedTo) return column.mappedTo === "leave";
  return namesLeaveType(leaveTypeOf(column)) && !NOT_A_BALANCE.test(wordsOf(column.title));
}

function namesLeaveType(text: string): boolean {
  return LEAVE.test(wordsOf(text)) && !/^leaves?$/.test(wordsOf(text));
}

/** A workbook may have a sheet for each type. "Leave Report" is not one. */
export function leaveTypeOfSheet(name = ""): string | undefined {
  const type = leaveTypeOf({ group: "", label: name });
  return namesLeaveType(type) && !/^(leave|time off)|report|summary|\d/i.test(type)
    ? type
    : undefined;
}

/** Beside "Balance (Days)" may stand "Balance (Hours)", for those whose leave is in hours. */
export function inOtherUnit(balance: Column, others: Column[]): Column | undefined {
  const bare = ({ title }: Column): string =>
    wordsOf(title).replace(/ ?\b(days|hours|hrs)\b ?/, "");
  return others.find((column) => unitOf(column.title) && bare(column) === bare(balance));
}

export function unitOf(text: string): Unit | undefined {
  const words = wordsOf(text);
  if (/^d$|\bdays?\b/.test(words)) return "days";
  return /^h$|\b(hours?|hrs?)\b/.test(words) ? "hours" : undefined;
}

/** Beside a column for each type, or under a type's heading, "Balance" is not the only balance. */
function preferColumnPerType({ fields, others, twins }: Table<BalanceField>): void {
  const { balance, leaveType } = fields;
  if (!balance || balance.mappedTo || leaveType || !others.concat(balance).some(isLeaveColumn))
    return;
  others.push(balance);
  twins.length = 0;
  delete fields.balance;
}
