import type { Status, Unit } from "../../hr/leave/request.js";

export interface LeaveTables {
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
    recorded: 0 | 1;
  };
}
