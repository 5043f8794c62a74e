import { ToolError } from "../../pipeline/result.js";

export interface Employee {
  /** Opaque text: "007" is not "7". */
  id: string;
  name: string;
  email: string | null;
  managerId: string | null;
  role: "employee" | "hr";
  /** ISO 3166 alpha-2. */
  country: string | null;
  timeZone: string;
  /** The name of a holiday calendar. */
  calendar: string | null;
  /** As people write it, such as "Mon-Fri". */
  workWeek: string;
  hireDate: string | null;
  /** The last day employed. */
  leavingDate: string | null;
  /** As of today, in their own time zone. */
  status: Standing;
  jobTitle: string | null;
  department: string | null;
}

/** Only someone `active` has any access. */
export type Standing = "joining" | "active" | "left";

/** Where a person stands on a date. The hire date and the leaving date are both days employed. */
export function standingOn(
  date: string,
  { hireDate, leavingDate, status }: Pick<Employee, "hireDate" | "leavingDate" | "status">,
): Standing {
  if (status === "left" || (leavingDate !== null && date > leavingDate)) return "left";
  return hireDate !== null && date < hireDate ? "joining" : "active";
}

export interface People {
  byId(id: string): Promise<Employee | undefined>;
  /** In any letter case. */
  byEmail(email: string): Promise<Employee[]>;
  /** Direct reports who are active. */
  reportsOf(managerId: string): Promise<Employee[]>;
}

/** `manager` has direct reports. `handler` is named in hrdesk.json for confidential cases. */
export type Role = "employee" | "manager" | "hr" | "handler";

/** The form in which leave types and calendar names are compared. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** Undefined when the manager is unnamed, unknown, yet to join, gone or the employee themselves. HR then decides. */
export async function activeManagerOf(
  people: People,
  { id, managerId }: Employee,
): Promise<Employee | undefined> {
  const manager = managerId && managerId !== id ? await people.byId(managerId) : undefined;
  return manager?.status === "active" ? manager : undefined;
}

export async function recordOf({ people }: { people: People }, id: string): Promise<Employee> {
  const employee = await people.byId(id);
  if (employee) return employee;
  throw new ToolError("not_found", "The employee record is missing.", "Offer a ticket to HR.");
}
