import { dateIn, wordDate } from "../../common/dates.js";
import { HelpdeskError } from "../../common/errors.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Deps } from "../capability.js";
import type { Employee, Role } from "./employee.js";
import { preferencesOf } from "./store.js";

export const DEMO_PERSON = "E1042";

/** Reads a person and their roles from our own records, so access follows their dates at once. */
export async function callerOf(
  deps: Deps<{ confidential: { handlers: string[] } }>,
  as: string | undefined,
): Promise<Caller> {
  const employee = await staffMember(deps, as);
  const { id, hireDate } = employee;
  if (employee.status === "joining" && hireDate) {
    throw new HelpdeskError(
      "forbidden",
      `Employee ${id} has not joined yet. Their access starts on ${wordDate(hireDate)}.`,
    );
  }
  const [reports, preferences] = await Promise.all([
    deps.people.reportsOf(id),
    preferencesOf(deps.database, id),
  ]);
  const roles: Role[] = ["employee"];
  if (reports.length > 0) roles.push("manager");
  if (employee.role === "hr") roles.push("hr");
  if (deps.config.settings.confidential.handlers.includes(id)) roles.push("handler");
  return {
    id,
    name: employee.name,
    roles,
    timeZone: employee.timeZone,
    today: dateIn(employee.timeZone, deps.config.clock()),
    profile: {
      ...(employee.country && { country: employee.country }),
      ...Object.fromEntries([...preferences].map(([name, value]) => [`preferred ${name}`, value])),
    },
  };
}

/** Someone who works here or is about to. */
export async function staffMember(deps: Deps, as: string | undefined): Promise<Employee> {
  const id = as ?? (deps.demo ? DEMO_PERSON : undefined);
  if (typeof id !== "string") {
    throw new HelpdeskError(
      "invalid_input",
      'Say who is asking, as text: --as <employee id>, or { as: "<employee id>" }.',
    );
  }
  const employee = await deps.people.byId(id);
  if (!employee) {
    const where = deps.demo
      ? ` in the demo company. Try ${DEMO_PERSON}, or import your employees`
      : "";
    throw new HelpdeskError("not_found", `No employee has the id "${id}"${where}.`);
  }
  if (employee.status === "left") {
    throw new HelpdeskError("forbidden", `Employee ${id} has left the company.`);
  }
  return employee;
}
