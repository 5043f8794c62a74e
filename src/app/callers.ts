import { dateIn } from "../common/clock.js";
import { HelpdeskError } from "../common/errors.js";
import { wordDate } from "../hr/calendar/dates.js";
import type { Employee, Role } from "../hr/people/employee.js";
import type { Caller } from "../pipeline/tool.js";
import type { Core } from "./core.js";
import { DEMO_PERSON } from "./demo/index.js";
import { preferencesOf } from "./features/support.js";

/** Reads a person and their roles from our own records, so access follows their dates at once. */
export async function callerOf(core: Core, as: string | undefined): Promise<Caller> {
  const employee = await staffMember(core, as);
  const { id, hireDate } = employee;
  if (employee.status === "joining" && hireDate) {
    throw new HelpdeskError(
      "forbidden",
      `Employee ${id} has not joined yet. Their access starts on ${wordDate(hireDate)}.`,
    );
  }
  const [reports, preferences] = await Promise.all([
    core.people.reportsOf(id),
    preferencesOf(core, id),
  ]);
  const roles: Role[] = ["employee"];
  if (reports.length > 0) roles.push("manager");
  if (employee.role === "hr") roles.push("hr");
  if (core.config.settings.confidential.handlers.includes(id)) roles.push("handler");
  return {
    id,
    name: employee.name,
    roles,
    timeZone: employee.timeZone,
    today: dateIn(employee.timeZone, core.config.clock()),
    profile: {
      ...(employee.country && { country: employee.country }),
      ...Object.fromEntries(
        Object.entries(preferences).map(([name, value]) => [`preferred ${name}`, value]),
      ),
    },
  };
}

/** Someone who works here or is about to. */
export async function staffMember(core: Core, as: string | undefined): Promise<Employee> {
  const id = as ?? (core.demo ? DEMO_PERSON : undefined);
  if (typeof id !== "string") {
    throw new HelpdeskError(
      "invalid_input",
      'Say who is asking, as text: --as <employee id>, or { as: "<employee id>" }.',
    );
  }
  const employee = await core.people.byId(id);
  if (!employee) {
    const where = core.demo
      ? ` in the demo company. Try ${DEMO_PERSON}, or import your employees`
      : "";
    throw new HelpdeskError("not_found", `No employee has the id "${id}"${where}.`);
  }
  if (employee.status === "left") {
    throw new HelpdeskError("forbidden", `Employee ${id} has left the company.`);
  }
  return employee;
}
