/** Who may sign in, and what the server runs for them. Numeric times are epoch milliseconds. */
export interface AccessTables {
  credentials: {
    /** SHA-256 of the secret, which is stored nowhere. */
    hash: string;
    id: string;
    /** A restore suspends tokens, because it cannot know which were revoked after the backup. */
    kind: "token" | "session" | "suspended";
    employee_id: string;
    label: string | null;
    /** The API token that a session was made from, and ends with. */
    token_id: string | null;
    created_at: number;
    expires_at: number;
  };
  runs: {
    id: string;
    thread_id: string;
    employee_id: string;
    status: "running" | "success" | "interrupted" | "error";
    created_at: number;
    updated_at: number;
  };
}
