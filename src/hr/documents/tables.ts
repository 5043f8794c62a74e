import { plain, type TableRules } from "../../db/personal-data.js";
import type { Document } from "./document.js";
import { dropOrphanedFiles } from "./files.js";

declare module "../../db/tables.js" {
  interface Tables {
    documents: Omit<Document, "content"> & {
      /** JSON of `DocumentContent`, from which any replica makes the same file. */
      content: string;
      attempts: number;
      lease_holder: string | null;
      lease_until: number;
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
