import type { NamedRequest } from "../hr/leave/ports.js";
import { fromThousandths, type LeaveDay, type LeaveRequest } from "../hr/leave/request.js";
import type { Database } from "./database.js";
import type { Tables } from "./schema/index.js";

type Row = Tables["leave_requests"];

export function toRow(request: LeaveRequest): Row {
  return {
    id: request.id,
    employee_id: request.employeeId,
    leave_type: request.leaveType,
    start_date: request.start,
    end_date: request.end,
    days: JSON.stringify(request.days),
    calendar_key: null,
    day_length: Math.round(request.hoursPerDay * 1000),
    unit: request.unit,
    note: request.note,
    status: request.status,
    requested_on: request.requestedOn,
    decided_by: request.decidedBy,
    decision_note: request.decisionNote,
    recorded: request.recorded ? 1 : 0,
  };
}

export function toRequest(
  row: Row & { name: string },
  holidays: ReadonlySet<string> | undefined,
): NamedRequest {
  return {
    id: row.id,
    employeeId: row.employee_id,
    employeeName: row.name,
    leaveType: row.leave_type,
    start: row.start_date,
    end: row.end_date,
    days: (JSON.parse(row.days) as LeaveDay[]).filter(({ date }) => !holidays?.has(date)),
    hoursPerDay: fromThousandths(row.day_length),
    unit: row.unit,
    note: row.note,
    status: row.status,
    requestedOn: row.requested_on,
    decidedBy: row.decided_by,
    decisionNote: row.decision_note,
    recorded: row.recorded === 1,
  };
}

/** By calendar, the dates of the holidays that may fall in these requests. */
export async function holidaysDuring(
  { sql }: Database,
  rows: readonly Row[],
): Promise<Map<string | null, Set<string>>> {
  const dates = new Map(rows.map((row) => [row.calendar_key, new Set<string>()]));
  const calendars = [...dates.keys()].filter((key) => key !== null);
  if (calendars.length === 0) return dates;
  const earliest = rows.map((row) => row.start_date).reduce((a, b) => (a < b ? a : b));
  const holidays = await sql
    .selectFrom("holidays")
    .select(["calendar_key", "date"])
    .where("calendar_key", "in", calendars)
    .where("date", ">=", earliest)
    .execute();
  for (const { calendar_key, date } of holidays) dates.get(calendar_key)?.add(date);
  return dates;
}
