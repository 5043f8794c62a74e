import type { Database } from "../../db/database.js";
import { plain, type TableRules } from "../../db/personal-data.js";
import type { Tables } from "../../db/tables.js";
import { forgetFormerNames } from "./store.js";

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
  employees: {
    columns: {
      id: "owner",
      manager_id: "person",
      ...plain("name", "email", "job_title", "department"),
      ...plain("country", "time_zone", "calendar", "work_week"),
    },
    async beforeErase(database, id) {
      await database.sql
        .updateTable("employees")
        .set({ manager_id: null })
        .where("manager_id", "=", id)
        .execute();
      await forgetFormerNames(database, id);
    },
  },
  preferences: { columns: { employee_id: "owner", name: "plain", value: "text" } },
  credentials: {
    columns: { employee_id: "owner", ...plain("hash", "id", "label", "token_id") },
    export: "never",
  },
} satisfies TableRules;

/** Everyone else, from whom an erasure must tell a person apart. */
export function colleaguesOf({ sql }: Database, id: string): Promise<Tables["employees"][]> {
  return sql.selectFrom("employees").selectAll().where("id", "!=", id).execute();
}
