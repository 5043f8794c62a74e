import { holidayLayout } from "../hr/calendar/import/layout.js";
import { isLeaveColumn } from "../hr/leave/import/leave-columns.js";
import { lineColumnsOf } from "../hr/pay/import/line-columns.js";
import type { ImportKind } from "./report.js";
import type { Aliases, Header, Layout } from "./table/columns.js";

// Each field's headers, best first. Case, spaces, punctuation and accents do not count.

const PERSON = {
  id: `employee id, employee no, employee number, employee #, employee code, emp id, emp no,
    emp code, emp number, staff id, staff no, staff number, staff code, associate id, worker id,
    personnel number, personnel no, person number, ee id, file number, file #, payroll id,
    payroll number, payroll no, employee id number, employee num, employee ref, employee reference,
    emp #, emp ref, staff ref no, ee #, ee no, ee code, e code, works no, works number, worker number,
    associate code, person id, team member id, payroll ref, payroll code, employee, id`,
  name: `employee name, full name, name, emp name, staff name, name of employee,
    name of the employee, legal name, display name, payroll name, worker, associate name,
    last name first name, first name last name, worker name, team member, staff member, employee`,
  firstName:
    "first name, legal first name, employee first name, given name, forename, forenames, first",
  lastName: "last name, legal last name, employee last name, surname, family name, last",
  email: `work email, company email, business email, official email, work email address,
    official email id, official email address, official mail id, work email id, company email id,
    company email address, business email address, office email, office email id, corporate email,
    work contact work email, primary work email, email primary work, email work, employee email,
    employee email id, employee email address, primary email, email, email address, email id, mail id,
    user id`,
} satisfies Aliases<string>;
const PERSON_KEYS = ["id", "name", "lastName", "firstName", "email"] as const;

const EMPLOYEE = {
  ...PERSON,
  id: `${PERSON.id}, id number, reference, ref, code`,
  manager: `manager id, manager employee id, manager no, manager number, manager code,
    supervisor id, reports to id, reporting manager id, line manager id, manager emp id, manager emp code,
    manager employee number, manager employee code, manager employee no, reporting manager code,
    reporting manager employee number, reporting manager employee id, reporting manager emp code,
    reports to associate id, supervisor employee id, manager email, manager email id, manager email address,
    supervisor email, reporting manager email, line manager email, reports to email, manager, reports to, reporting manager, reporting to, line manager,
    supervisor, manager name, supervisor name, reports to name, reporting manager name,
    line manager name, worker's manager, direct manager, immediate supervisor, l1 manager,
    reporting officer, reports to legal name`,
  role: "hrdesk role, helpdesk role, role",
  country: `work country, work location country, country of employment, country code, country,
    location country, location address country, office country, country region`,
  timeZone: "time zone, tz",
  calendar: "holiday calendar, holiday list, calendar",
  workWeek: `work week, working week, working days, work days, working pattern, work pattern,
    work schedule, weekly off, week off`,
  hireDate: `hire date, date of joining, doj, date of join, joining date, date of hire, date hired,
    date joined, join date, hired, employment start date, original hire date, start date,
    hire rehire date, most recent hire date, latest hire date, last hire date, joined, joined on,
    date started, started, employment date, date of employment, date of appointment,
    commencement date, company start date, employee start date, continuous service date`,
  rehireDate: "rehire date, date of rehire, date rehired, rejoining date, date of rejoining",
  status: `status, employee status, emp status, employment status, position status, worker status,
    current status, active status, active inactive, active, is active`,
  // Many exports have a second column that can say that someone has left.
  secondStatus:
    "employment status, employee status, worker status, active status, active, is active",
  hasLeft: "terminated, is terminated, has left, leaver, is leaver",
  leavingDate: `termination date, relieving date, date of leaving, leaving date, exit date,
    date of exit, last working day, separation date, employment end date, leave date,
    date left, leaver date, last working date, last day worked, last day of work, lwd, dol, term date,
    date of termination, date terminated, date of separation, date of relieving, last day,
    last day of employment, employment end, end of employment, date of termination of employment,
    departure date, offboarding date, finish date, end date`,
  jobTitle:
    "job title, designation, business title, position title, job title description, job role, position",
  department: `department, department name, dept, dept name, home department,
    home department description`,
};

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

export type EmployeeField = keyof typeof EMPLOYEE;
export type BalanceField = keyof typeof BALANCE;
export type PayslipField = keyof typeof PAYSLIP;

function lacksPerson({ fields }: Header<keyof typeof PERSON>): string | undefined {
  return PERSON_KEYS.some((key) => fields[key]) ? undefined : "id";
}

export const employeeLayout: Layout<EmployeeField> = {
  kind: "employees",
  aliases: EMPLOYEE,
  keys: PERSON_KEYS,
  unwanted: /\b(emergency|spouse|nominee|bank|personal email)\b/,
  lacks: ({ fields }) =>
    fields.id || /^worker$/i.test(fields.name?.label ?? "") ? undefined : "id",
};

export const balanceLayout: Layout<BalanceField> = {
  kind: "balances",
  aliases: BALANCE,
  keys: PERSON_KEYS,
  roles: ["leave"],
  unwanted: /\b(opening|beginning|bank|loan)\b/,
  lacks: (header) =>
    lacksPerson(header) ??
    (header.fields.balance || header.others.some(isLeaveColumn) ? undefined : "balance"),
};

/** Figures that stand beside a slip's own: the year's so far, and the employer's. */
export const NOT_OF_THIS_SLIP =
  /\b(ytd|qtd|mtd|(year|quarter) to date|cumulative|employers?|er|ers|company(?! (bonus|loan|car|sick))|ctc)\b/;

export const payslipLayout: Layout<PayslipField> = {
  kind: "payslips",
  aliases: PAYSLIP,
  keys: PERSON_KEYS,
  roles: ["earning", "deduction", "component", "componentType", "amount"],
  unwanted: NOT_OF_THIS_SLIP,
  lacks: (header) =>
    lacksPerson(header) ?? (header.fields.net || lineColumnsOf(header) ? undefined : "net"),
};

/** What a sheet holds, when that is not what was asked for. `read` finds its header by a layout. */
export function otherKindOf(
  asked: ImportKind,
  read: <F extends string>(layout: Layout<F>) => Header<F> | undefined,
): ImportKind | undefined {
  const fits = <F extends string>(layout: Layout<F>): boolean => {
    const header = read(layout);
    return header !== undefined && !layout.lacks(header);
  };
  const person = read(employeeLayout)?.fields ?? {};
  // A register has a "Sick Pay" column, and a list of staff may have a balance or a salary.
  const isStaffList = person.email && (person.manager ?? person.role ?? person.status);
  if (asked === "employees" && isStaffList) return undefined;
  const isAnyId = /^(id|ref|reference|code)$/i.test(person.id?.label ?? "");
  const kinds: [ImportKind, boolean][] = [
    ["payslips", fits(payslipLayout)],
    ["balances", fits(balanceLayout)],
    ["employees", fits(employeeLayout) && (asked !== "holidays" || !isAnyId)],
    ["holidays", fits(holidayLayout)],
  ];
  const found = kinds.find(([, fit]) => fit)?.[0];
  const isSure = found !== "employees" || asked === "holidays" || isStaffList;
  return found !== asked && isSure ? found : undefined;
}
