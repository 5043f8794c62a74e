import type { Migrations } from "../../db/database.js";
import { confirmedWrites, operations } from "../../db/migrations.js";
import { access } from "./access.js";
import { calendars } from "./calendars.js";
import { caseReaders } from "./case-readers.js";
import { insights } from "./insights.js";
import { leave } from "./leave.js";
import { leavingDates } from "./leaving-dates.js";
import { policies } from "./policies.js";
import { records } from "./records.js";
import { support } from "./support.js";

/** Applied in order. A released migration never changes: add another. */
export const migrations: Migrations = {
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
