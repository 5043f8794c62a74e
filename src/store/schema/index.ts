import type { AccessTables } from "./access.js";
import type { InsightTables } from "./insights.js";
import type { LeaveTables } from "./leave.js";
import type { OperationTables } from "./operations.js";
import type { PolicyTables } from "./policies.js";
import type { RecordTables } from "./records.js";
import type { SupportTables } from "./support.js";

export interface Tables
  extends
    RecordTables,
    OperationTables,
    LeaveTables,
    SupportTables,
    PolicyTables,
    AccessTables,
    InsightTables {}
