import { plain, type TableRules } from "../../db/personal-data.js";
import type { Half } from "./work-week.js";

declare module "../../db/tables.js" {
  interface Tables {
    holidays: {
      calendar_key: string;
      calendar: string;
      date: string;
      name: string;
      /** The half that is off, or null for the whole day. */
      half: Half | null;
      /** The dates around this one for which the calendar is complete. Without them, its own year. */
      covers_from?: string | null;
      covers_to?: string | null;
    };
  }
}

export const tables = {
  holidays: {
    columns: plain("calendar_key", "calendar", "date", "name", "covers_from", "covers_to"),
  },
} satisfies TableRules;
