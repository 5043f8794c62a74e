import { plain, type TableRules } from "../../db/personal-data.js";
import { dropOrphanedFiles } from "./files.js";

declare module "../../db/tables.js" {
  interface Tables {
    documents: {
      id: string;
      employee_id: string;
      kind: "payslip" | "employment_letter";
      month: string | null;
      /** JSON of `DocumentContent`, from which any replica makes the same file. */
      content: string;
      /** Random, so that a file left by another database is never taken for this document's. */
      file_key: string;
      status: "queued" | "running" | "ready" | "failed";
      attempts: number;
      lease_holder: string | null;
      lease_until: number;
      created_at: string;
    };
  }
}

export const tables = {
  documents: {
    columns: {
      id: "reference",
      employee_id: "owner",
      ...plain("month", "content", "file_key", "lease_holder"),
    },
    sweep: dropOrphanedFiles,
  },
} satisfies TableRules;
