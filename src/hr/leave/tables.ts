import { plain, type TableRules } from "../../db/personal-data.js";
import type { Change, Status, Unit } from "./request.js";

declare module "../../db/tables.js" {
  interface Tables {
    balances: {
      employee_id: string;
      leave_type_key: string;
      leave_type: string;
      year: number;
      /** Thousandths of the unit, before the leave booked here is taken off. */
      thousandths: number;
      unit: Unit;
    };
    leave_requests: {
      id: string;
      employee_id: string;
      leave_type: string;
      start_date: string;
      end_date: string;
      /** JSON of `LeaveDay[]`. They are charged, less the holidays that `calendar_key` has now. */
      days: string;
      calendar_key: string | null;
      /** Thousandths of an hour. */
      day_length: number;
      unit: Unit;
      note: string | null;
      status: Status;
      requested_on: string;
      decided_by: string | null;
      decision_note: string | null;
      /** Once its owner is rehired, the leaving date of the employment in which it was made. */
      last_day: string | null;
      /** The manager or HR agent who entered it for its owner. */
      entered_by: string | null;
      revision: number;
      /** Other dates that were asked for after its approval. Without them, all five are null. */
      change_status: Change["status"] | null;
      change_start_date: string | null;
      change_end_date: string | null;
      change_days: string | null;
      change_calendar_key: string | null;
      recorded: 0 | 1;
      /** If it is recorded, up to which date. Null is `end_date`. */
      recorded_to: string | null;
      /** If it is recorded, JSON of the `LeaveDates` that the HR system has. */
      recorded_dates: string | null;
      /** The export that last marked it, and the `recorded_dates` that the HR system had before that. */
      export_run: number | null;
      recorded_before: string | null;
    };
  }
}

export const tables = {
  balances: { columns: { employee_id: "owner", ...plain("leave_type_key", "leave_type") } },
  leave_requests: {
    columns: {
      id: "reference",
      employee_id: "owner",
      note: "words",
      decided_by: "person",
      entered_by: "person",
      decision_note: "text",
      ...plain("leave_type", "days", "calendar_key", "change_days", "change_calendar_key"),
      ...plain("last_day", "recorded_to", "recorded_dates", "recorded_before"),
    },
    period: ["start_date", "end_date"],
  },
} satisfies TableRules;
