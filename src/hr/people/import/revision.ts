import type { Place } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import type { RecordOf } from "../../../import/store.js";
import { type Standing, standingOn } from "../employee.js";

export type EmployeeRecord = RecordOf<"employees">;

/** One person before and after the file. Someone whom it does not list has no `place`. */
export interface Revision {
  old: EmployeeRecord | undefined;
  now: EmployeeRecord;
  was: Standing | undefined;
  is: Standing;
  place: Place | undefined;
}

export function revisionOf(
  { todayIn }: Job,
  old: EmployeeRecord | undefined,
  now: EmployeeRecord,
  place?: Place,
): Revision {
  const standingOf = ({ time_zone, hire_date, leaving_date, status }: EmployeeRecord): Standing =>
    standingOn(todayIn(time_zone), { hireDate: hire_date, leavingDate: leaving_date, status });
  return { old, now, was: old && standingOf(old), is: standingOf(now), place };
}
