import { isLeaveColumn } from "./balances/leave-columns.js";
import type { ImportKind } from "./report.js";
import type { Aliases, Header, Layout } from "./table/columns.js";

// Each field's headers, best first. Case, spaces, punctuation and accents do not count.

const PERSON = {
  id: `employee id, employee no, employee number, employee #, employee code, emp id, emp no,
    emp code, emp number, staff id, staff no, staff number, staff code, associate id, worker id,
    personnel number, personnel no, person number, ee id, file number, file #, payroll id,
    payroll number, payroll no, employee, id`,
  name: `employee name, full name, name, emp name, staff name, name of employee,
    name of the employee, legal name, display name, payroll name, worker, associate name, employee`,
  firstName: "first name, legal first name, employee first name, given name, forename",
  lastName: "last name, legal last name, employee last name, surname, family name",
  email: `work email, company email, business email, official email, work email address,
    official email id, employee email, email, email address, email id, user id`,
} satisfies Aliases<string>;
const PERSON_KEYS = ["id", "name", "lastName", "firstName", "email"] as const;

const EMPLOYEE = {
  ...PERSON,
  manager: `manager id, manager employee id, manager no, manager number, manager code,
    supervisor id, reports to id, reporting manager id, line manager id, manager email,
    supervisor email, manager, reports to, reporting manager, reporting to, line manager,
    supervisor, manager name, supervisor name, reports to name, reporting manager name`,
  role: "hrdesk role, helpdesk role, role",
  country: "work country, country code, country, location country",
  timeZone: "time zone, tz",
  calendar: "holiday calendar, holiday list, calendar",
  workWeek: "work week, working week, working days, work days",
  hireDate: `hire date, date of joining, doj, date of join, joining date, date of hire, date hired,
    date joined, join date, hired, employment start date, original hire date, start date`,
  status: "status, employee status, employment status, position status, active, is active",
  leavingDate: `termination date, relieving date, date of leaving, leaving date, exit date,
    date of exit, last working day, separation date, employment end date`,
  jobTitle: "job title, designation, business title, position title, position",
  department: "department, department name, dept, home department",
};

const BALANCE = {
  ...PERSON,
  leaveType: `leave type, leave name, time off plan, absence plan, time off type, absence type,
    leave type name, time off policy, policy name, leave plan, policy, type`,
  balance: `closing balance, ending period balance, ending balance, current balance, balance,
    available balance, leave balance, remaining balance, remaining, available, balance days,
    balance hours, days remaining, hours remaining, days available, hours available`,
  unit: "unit, unit of time, units, uom, unit of measure",
  year: "year, leave year, calendar year",
};

const PAYSLIP = {
  ...PERSON,
  periodStart: `period start, pay period start, period start date, pay period start date,
    period beginning, period beginning date, period begin, period from, start date, from date, from`,
  periodEnd: `period end, pay period end, period end date, pay period end date, period ending,
    period ending date, period to, end date, to date, to`,
  period: "pay period, payroll period, period, pay month, payroll month, salary month, month",
  year: "year",
  payDate: "pay date, payment date, pay day, check date, cheque date, paid on, date paid",
  currency: "currency, currency code, pay currency, ccy",
  gross: `gross pay, gross, gross earnings, total earnings, total gross, total gross pay,
    gross amount, gross salary, gross wages, earnings total, total payments`,
  deductions: "total deductions, total deduction, deductions total, gross deductions, deductions",
  net: `net pay, net, net salary, net amount, net payable, net salary payable, net wages,
    total net pay, take home, take home pay`,
};

const HOLIDAY = {
  date: "holiday date, date, start date, from date, from, start, observed date",
  end: "end date, to date, to, end, until",
  name: "holiday name, holiday, name, occasion, festival, title, event, summary, description",
  calendar: "calendar, holiday calendar, holiday list, calendar name, location, office, region",
  type: "holiday type, type, category",
};

export type EmployeeField = keyof typeof EMPLOYEE;
export type BalanceField = keyof typeof BALANCE;
export type PayslipField = keyof typeof PAYSLIP;
export type HolidayField = keyof typeof HOLIDAY;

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
  /\b(ytd|qtd|mtd|(year|quarter) to date|cumulative|employers?|er|ers|company|ctc)\b/;

export const payslipLayout: Layout<PayslipField> = {
  kind: "payslips",
  aliases: PAYSLIP,
  keys: PERSON_KEYS,
  roles: ["earning", "deduction"],
  unwanted: NOT_OF_THIS_SLIP,
  lacks: (header) => lacksPerson(header) ?? (header.fields.net ? undefined : "net"),
};

export const holidayLayout: Layout<HolidayField> = {
  kind: "holidays",
  aliases: HOLIDAY,
  keys: ["date"],
  lacks: ({ fields }) => (!fields.date ? "date" : !fields.name ? "name" : undefined),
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
  const kinds: [ImportKind, boolean][] = [
    ["payslips", fits(payslipLayout)],
    ["balances", fits(balanceLayout)],
    ["employees", fits(employeeLayout) && (asked !== "holidays" || person.id?.label !== "ID")],
    ["holidays", fits(holidayLayout)],
  ];
  const found = kinds.find(([, fit]) => fit)?.[0];
  const isSure = found !== "employees" || asked === "holidays" || isStaffList;
  return found !== asked && isSure ? found : undefined;
}
