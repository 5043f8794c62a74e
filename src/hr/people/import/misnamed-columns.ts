import { BadFile } from "../../../import/findings.js";
import type { EmployeeField } from "../../../import/layouts.js";
import { textOf, wordsOf } from "../../../import/table/cell.js";
import type { Table } from "../../../import/table/table.js";
import { areRoles, couldBeJobTitles, workWeekOf } from "./words.js";

/** "Role" may hold job titles, "User ID" logins, "Terminated" dates, and "Work Pattern" the names of shifts. */
export function dropMisnamedColumns({ fields, rows }: Table<EmployeeField>): void {
  /** A field's values, if it was matched by a header that is used for other things too. */
  function valuesOf(field: EmployeeField, looseHeader: RegExp): string[] | undefined {
    const column = fields[field];
    if (!column || column.mappedTo || !looseHeader.test(wordsOf(column.label))) return undefined;
    return rows.map(({ cells }) => textOf(cells[column.index]));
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
