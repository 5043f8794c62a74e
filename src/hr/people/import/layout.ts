import { wordsOf } from "../../../import/cell.js";
import { BadFile } from "../../../import/findings.js";
import { type Header, type Layout, type Table, textAt } from "../../../import/table.js";
import { parseWorkWeek } from "../../calendar/work-week.js";

export const PERSON = {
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
};
export const PERSON_KEYS = ["id", "name", "lastName", "firstName", "email"] as const;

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

/** What HR systems print above and between the rows of any export. */
export const REPORT_LINES = {
  remark: /^(headcount|pay(roll)? (period|day|date))\b/i,
  aroundHeading: /^leave type ?: ?|:$/i,
  namesTheYear: /\b(year|holidays?|leave|balances?|time off|pto)\b/i,
};

export type PersonField = keyof typeof PERSON;
export type EmployeeField = keyof typeof EMPLOYEE;

export function lacksPerson({ fields }: Header<PersonField>): string | undefined {
  return PERSON_KEYS.some((key) => fields[key]) ? undefined : "id";
}

export const employeeLayout: Layout<EmployeeField> = {
  aliases: EMPLOYEE,
  keys: PERSON_KEYS,
  unwanted: /\b(emergency|spouse|nominee|bank|personal email)\b/,
  lines: REPORT_LINES,
  rank: -1,
  lacks: ({ fields }) =>
    fields.id || /^worker$/i.test(fields.name?.label ?? "") ? undefined : "id",
  review: dropMisnamedColumns,
  // Any list may have an "ID", and any file about people their ids. But a list of staff is one, even
  // with a balance or a salary in it.
  isUnmistakable: ({ fields: { id, email, manager, role, status } }, asked) =>
    asked.keys.includes("email")
      ? Boolean(email && (manager ?? role ?? status))
      : !/^(id|ref|reference|code)$/i.test(id?.label ?? ""),
};

/** "Role" may hold job titles, "User ID" logins, "Terminated" dates, and "Work Pattern" the names of shifts. */
function dropMisnamedColumns({ fields, rows }: Table<EmployeeField>): void {
  /** A field's values, if it was matched by a header that is used for other things too. */
  function valuesOf(field: EmployeeField, looseHeader: RegExp): string[] | undefined {
    const column = fields[field];
    if (!column || column.mappedTo || !looseHeader.test(wordsOf(column.label))) return undefined;
    return rows.map((row) => textAt(row, column));
  }

  const { role, workWeek } = fields;
  const roles = valuesOf("role", /^role\b/);
  if (role && roles && !areRoles(roles)) {
    fields.jobTitle ??= role;
    delete fields.role;
  } else if (role && roles && couldBeJobTitles(roles)) {
    throw new BadFile(
      `"${role.title}" could hold job titles, or grant the hr role. Give --map "jobTitle=${role.label}" or --map "role=${role.label}".`,
    );
  }
  if (valuesOf("email", /^user id$/)?.every((text) => !text.includes("@"))) delete fields.email;
  if (valuesOf("hasLeft", /./)?.some((text) => /\d\d/.test(text))) {
    fields.leavingDate ??= fields.hasLeft;
    delete fields.hasLeft;
  }
  const weeks = valuesOf("workWeek", /pattern|schedule|off/);
  if (weeks?.every((text) => !workWeekOf(text, workWeek?.label ?? ""))) delete fields.workWeek;
}

/** A manager is whoever has reports, so that word grants nothing. */
export function roleOf(text: string): "employee" | "hr" | undefined {
  const words = wordsOf(text);
  if (/^(hr|human resources)( agent| admin)?$/.test(words)) return "hr";
  return /^(employee|staff|user|member|manager|)$/.test(words) ? "employee" : undefined;
}

/** Many exports call the job title "Role". */
function areRoles(values: string[]): boolean {
  return values.some((text) => wordsOf(text) === "employee") || values.every(roleOf);
}

/** Without "employee" beside it, "HR" could as well be a job title. Our own spelling is "hr". */
function couldBeJobTitles(roles: string[]): boolean {
  const isSpeltOtherwise = (text: string): boolean => roleOf(text) === "hr" && text !== "hr";
  return roles.some(isSpeltOtherwise) && !roles.some((text) => wordsOf(text) === "employee");
}

/** A "Weekly Off" column names the days that are not worked. */
export function workWeekOf(text: string, label: string): string | undefined {
  const week = /\boff\b/i.test(label) && !/\boff$/i.test(text) ? `${text} off` : text;
  return parseWorkWeek(week) && week;
}
