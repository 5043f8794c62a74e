import { plain, type TableRules } from "../../db/personal-data.js";

declare module "../../db/tables.js" {
  interface Tables {
    policy_documents: {
      /** Empty for a document that applies to everyone. */
      country: string;
      /** The file or folder that was imported. */
      origin: string;
      /** Where the file was, which is how a later import knows it again. */
      location: string;
      source: string;
      /** JSON. */
      passages: string;
    };
  }
}

export const tables = {
  policy_documents: { columns: plain("country", "origin", "location", "source", "passages") },
} satisfies TableRules;
