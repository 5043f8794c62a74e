import type { Migration } from "../../db/migrate.js";
import { access } from "./access.js";
import { calendars } from "./calendars.js";
import { caseReaders } from "./case-readers.js";
import { confirmedWrites } from "./confirmed-writes.js";
import { insights } from "./insights.js";
import { leave } from "./leave.js";
import { leavingDates } from "./leaving-dates.js";
import { operations } from "./operations.js";
import { policies } from "./policies.js";
import { records } from "./records.js";
import { support } from "./support.js";

/** Applied in order. A released migration never changes: add another. */
export const migrations: Readonly<Record<string, Migration>> = {
  "001-records": records,
  "002-operations": operations,
  "003-leave": leave,
  "004-support": support,
  "005-policies": policies,
  "006-access": access,
  "007-insights": insights,
  "008-leaving-dates": leavingDates,
  "009-calendars": calendars,
  "010-case-readers": caseReaders,
  "011-confirmed-writes": confirmedWrites,
};
