import { access } from "./access.js";
import type { Migration } from "./create-tables.js";
import { insights } from "./insights.js";
import { leave } from "./leave.js";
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
};
