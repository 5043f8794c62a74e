import type { AccessTables } from "./schema/access.js";
import type { InsightTables } from "./schema/insights.js";
import type { LeaveTables } from "./schema/leave.js";
import type { PolicyTables } from "./schema/policies.js";
import type { RecordTables } from "./schema/records.js";
import type { SupportTables } from "./schema/support.js";

export interface Tables
  extends
    RecordTables,
    OperationTables,
    LeaveTables,
    SupportTables,
    PolicyTables,
    AccessTables,
    InsightTables {}

/** What keeps calls safe. Numeric times are epoch milliseconds. */
export interface OperationTables {
  settings: { name: string; value: string };
  counters: { name: string; value: number };
  ledger: {
    key: string;
    user_id: string;
    result: string | null;
    deadline: number;
    expires_at: number;
    /** Where the write was confirmed. Such a key does not expire: it goes with its conversation. */
    thread_id: string | null;
    call_id: string | null;
  };
  rate_limits: { key: string; used: number; resets_at: number };
  audit: {
    id: string;
    at: string;
    user_id: string;
    tool: string;
    args: string;
    outcome: string;
    duration_ms: number;
    request_id: string | null;
    confidential: 0 | 1;
  };
  threads: {
    id: string;
    owner_id: string;
    /** JSON. */
    metadata: string;
    created_at: number;
    updated_at: number;
    /** The run that holds the thread, as "host:pid:nonce", and until when. */
    lease_holder: string | null;
    lease_until: number;
  };
}
