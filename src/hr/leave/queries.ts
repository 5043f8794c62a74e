import { type SelectQueryBuilder, sql } from "kysely";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import type { Holiday } from "../calendar/holidays.js";
import { nameKey } from "../people/employee.js";
import { type LeaveDates, type LeaveDay, lessHolidays, upTo } from "./days.js";
import {
  type Change,
  type Claim,
  type ClaimedDates,
  endingOn,
  fromThousandths,
  type Leave,
  type LeaveRequest,
} from "./request.js";

type Row = Tables["leave_requests"];
type NamedRow = Row & { name: string; employed_to: string | null; entered_by_name: string | null };
export type RequestQuery = SelectQueryBuilder<Tables, "leave_requests" | "employees", NamedRow>;

type HolidaysByDate = Map<string, Holiday>;

/** The last day of the employment in which a request was made, if it is known. */
export const EMPLOYED_TO = sql<string | null>`coalesce(last_day, employees.leaving_date)`;

const ENTERED_BY = sql<
  string | null
>`(select name from employees as other where other.id = entered_by)`;

export function selectRequests(database: Database): RequestQuery {
  return database.sql
    .selectFrom("leave_requests")
    .innerJoin("employees", "employees.id", "employee_id")
    .selectAll("leave_requests")
    .select(["name", EMPLOYED_TO.as("employed_to"), ENTERED_BY.as("entered_by_name")]);
}

export type NewRequest = Omit<Leave, "days"> &
  Pick<LeaveRequest, "employeeId" | "note" | "requestedOn"> & {
    claim: Claim;
    enteredBy?: string | undefined;
  };

export function toRow(id: string, request: NewRequest): Row {
  const { enteredBy = null } = request;
  return {
    id,
    employee_id: request.employeeId,
    leave_type: request.leaveType,
    ...dateColumns(request),
    ...changeColumns(null),
    day_length: Math.round(request.hoursPerDay * 1000),
    unit: request.unit,
    note: request.note,
    status: enteredBy === null ? "pending" : "approved",
    requested_on: request.requestedOn,
    decided_by: enteredBy,
    entered_by: enteredBy,
    revision: 0,
    decision_note: null,
    last_day: null,
    recorded: 0,
    recorded_to: null,
    recorded_dates: null,
    export_run: null,
    recorded_before: null,
  };
}

const calendarKeyOf = ({ calendar }: Claim): string | null => calendar && nameKey(calendar);

export function dateColumns({
  start,
  end,
  claim,
}: ClaimedDates): Pick<Row, "start_date" | "end_date" | "days" | "calendar_key"> {
  const days = JSON.stringify(claim.days);
  return { start_date: start, end_date: end, days, calendar_key: calendarKeyOf(claim) };
}

export function changeColumns(change: Change | null): Pick<Row, keyof Row & `change_${string}`> {
  return {
    change_status: change && change.status,
    change_start_date: change && change.start,
    change_end_date: change && change.end,
    change_days: change && JSON.stringify(change.claim.days),
    change_calendar_key: change && calendarKeyOf(change.claim),
  };
}

/** Reads `recorded_dates` or `recorded_before`, which may list days after their end. */
export function parseDates(json: string | null): LeaveDates | null {
  const dates = JSON.parse(json ?? "null") as LeaveDates | null;
  return dates && upTo(dates.end, dates);
}

/** Gives the reader of these rows, which applies today's holidays and leaving dates. */
export async function readerOf(
  database: Database,
  rows: readonly Row[],
): Promise<(row: NamedRow) => LeaveRequest> {
  const holidays = await holidaysDuring(database, rows);
  function readDays(json: string, calendar: string | null): { days: LeaveDay[]; claim: Claim } {
    const claim = { days: JSON.parse(json) as LeaveDay[], calendar };
    return { claim, days: lessHolidays(claim.days, (date) => holidays.get(calendar)?.get(date)) };
  }
  function changeOf(row: Row): Change | null {
    const { change_status: status, change_start_date: start, change_end_date: end } = row;
    if (!status || !start || !end || !row.change_days) return null;
    return { status, start, end, ...readDays(row.change_days, row.change_calendar_key) };
  }
  return (row) => {
    const { days, claim } = readDays(row.days, row.calendar_key);
    const booked = { start: row.start_date, end: row.end_date, days };
    return endingOn(row.employed_to, {
      id: row.id,
      employeeId: row.employee_id,
      employeeName: row.name,
      leaveType: row.leave_type,
      ...booked,
      booked,
      claim,
      cutAfter: null,
      hoursPerDay: fromThousandths(row.day_length),
      unit: row.unit,
      note: row.note,
      status: row.status,
      requestedOn: row.requested_on,
      decidedBy: row.decided_by,
      decisionNote: row.decision_note,
      enteredBy: row.entered_by && (row.entered_by_name ?? "a former colleague"),
      change: changeOf(row),
      revision: row.revision,
      recorded: parseDates(row.recorded_dates),
    });
  };
}

/** By calendar, the holidays that may fall in these requests. */
async function holidaysDuring(
  database: Database,
  rows: readonly Row[],
): Promise<Map<string | null, HolidaysByDate>> {
  const found = new Map<string | null, HolidaysByDate>();
  const keys = rows.flatMap((row) => [row.calendar_key, row.change_calendar_key]);
  for (const key of new Set(keys)) found.set(key, new Map());
  const calendars = [...found.keys()].filter((key) => key !== null);
  if (calendars.length === 0) return found;
  const earliest = rows
    .flatMap((row) => [row.start_date, row.change_start_date ?? row.start_date])
    .reduce((a, b) => (a < b ? a : b));
  const holidays = await database.sql
    .selectFrom("holidays")
    .select(["calendar_key", "date", "name", "half"])
    .where("calendar_key", "in", calendars)
    .where("date", ">=", earliest)
    .execute();
  for (const { calendar_key, date, name, half } of holidays) {
    found.get(calendar_key)?.set(date, { date, name, half: half ?? undefined });
  }
  return found;
}
