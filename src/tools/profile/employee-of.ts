import type { Employee, People } from "../../hr/people/employee.js";
import { ToolError } from "../../runtime/result.js";
import type { Caller } from "../../runtime/tool.js";

export async function employeeOf(people: People, user: Caller): Promise<Employee> {
  const employee = await people.byId(user.id);
  if (employee) return employee;
  throw new ToolError("not_found", "Your record is missing.", "Tell the user to contact HR.");
}
