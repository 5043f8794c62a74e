import type { Kysely } from "kysely";
import type { Fields } from "../common/json.js";

/**
 * Every table's row. These keep calls and conversations safe, and other folders add their own.
 * Numeric times are epoch milliseconds, and dates are YYYY-MM-DD text.
 */
export interface Tables {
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
  runs: {
    id: string;
    thread_id: string;
    /** Whoever ran it. A released migration named the column. */
    employee_id: string;
    status: "running" | "success" | "interrupted" | "error";
    created_at: number;
    updated_at: number;
  };
  embeddings: {
    /** A hash of the model's name and the text. */
    id: string;
    /** 32-bit floats, in base64. */
    vector: string;
  };
}

export type AnyTables = Kysely<Record<string, Fields>>;
