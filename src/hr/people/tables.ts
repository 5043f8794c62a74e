import type { TableRules } from "../../db/tables.js";

declare module "../../db/tables.js" {
  interface Tables {
    employees: {
      id: string;
      name: string;
      /** Lower case. */
      email: string | null;
      manager_id: string | null;
      role: "employee" | "hr";
      country: string | null;
      time_zone: string;
      calendar: string | null;
      work_week: string;
      hire_date: string | null;
      /** The last day employed. */
      leaving_date: string | null;
      /** `left` holds whatever the dates say. For anyone else the dates decide: see `standingOn`. */
      status: "active" | "left";
      job_title: string | null;
      department: string | null;
    };
    preferences: { employee_id: string; name: string; value: string };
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
  }
}

export const tables = {
  employees: { owner: "id" },
  preferences: { owner: "employee_id" },
  credentials: { owner: "employee_id" },
} satisfies TableRules;
