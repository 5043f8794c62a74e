import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from "kysely";
import { addDays, dateIn } from "../../common/dates.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import type { Holiday } from "../calendar/holidays.js";
import { nameKey } from "../people/employee.js";
import {
  type Claim,
  endingOn,
  fromThousandths,
  type Leave,
  type LeaveDay,
  type LeaveRequest,
  lessHolidays,
} from "./request.js";

type Row = Tables["leave_requests"];
type NamedRow = Row & { name: string; employed_to: string | null };
export type RequestQuery = SelectQueryBuilder<Tables, "leave_requests" | "employees", NamedRow>;

type HolidaysByDate = Map<string, Holiday>;

/** The last day of the employment in which a request was made, if it is known. */
export const EMPLOYED_TO = sql<string | null>`coalesce(last_day, employees.leaving_date)`;

export function selectRequests(database: Database): RequestQuery {
  return database.sql
    .selectFrom("leave_requests")
    .innerJoin("employees", "employees.id", "employee_id")
    .selectAll("leave_requests")
    .select(["name", EMPLOYED_TO.as("employed_to")]);
}

export type NewRequest = Omit<Leave, "days"> &
  Pick<LeaveRequest, "employeeId" | "note" | "requestedOn"> & { claim: Claim };

export function toRow(id: string, request: NewRequest): Row {
  return {
    id,
    employee_id: request.employeeId,
    leave_type: request.leaveType,
    start_date: request.start,
    end_date: request.end,
    days: JSON.stringify(request.claim.days),
    calendar_key: request.claim.calendar && nameKey(request.claim.calendar),
    day_length: Math.round(request.hoursPerDay * 1000),
    unit: request.unit,
    note: request.note,
    status: "pending",
    requested_on: request.requestedOn,
    decided_by: null,
    decision_note: null,
    last_day: null,
    recorded: 0,
    recorded_to: null,
    export_run: null,
    recorded_before: null,
  };
}

/** Gives the reader of these rows, which applies today's holidays and leaving dates. */
export async function readerOf(
  database: Database,
  rows: readonly Row[],
): Promise<(row: NamedRow) => LeaveRequest> {
  const holidays = await holidaysDuring(database, rows);
  return (row) => {
    const claimed = JSON.parse(row.days) as LeaveDay[];
    const days = lessHolidays(claimed, (date) => holidays.get(row.calendar_key)?.get(date));
    return endingOn(row.employed_to, {
      id: row.id,
      employeeId: row.employee_id,
      employeeName: row.name,
      leaveType: row.leave_type,
      start: row.start_date,
      end: row.end_date,
      days,
      booked: { days, claimed },
      cutAfter: null,
      hoursPerDay: fromThousandths(row.day_length),
      unit: row.unit,
      note: row.note,
      status: row.status,
      requestedOn: row.requested_on,
      decidedBy: row.decided_by,
      decisionNote: row.decision_note,
      recordedTo: row.recorded ? (row.recorded_to ?? row.end_date) : null,
    });
  };
}

/** By calendar, the holidays that may fall in these requests. */
async function holidaysDuring(
  database: Database,
  rows: readonly Row[],
): Promise<Map<string | null, HolidaysByDate>> {
  const found = new Map<string | null, HolidaysByDate>();
  for (const key of new Set(rows.map((row) => row.calendar_key))) found.set(key, new Map());
  const calendars = [...found.keys()].filter((key) => key !== null);
  if (calendars.length === 0) return found;
  const earliest = rows.map((row) => row.start_date).reduce((a, b) => (a < b ? a : b));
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

type Ids = SelectQueryBuilder<Tables, "employees", { id: string }>;

/** Who answers to whom at one moment. It is `standingOn` and `activeManagerOf`, in SQL. */
interface Teams {
  /** Whether the query's row of `employees` is a leaver's. */
  hasLeft: Expression<SqlBool>;
  /** Leavers too. */
  reportsOf(id: string): Ids;
  /** Reports, everyone who has no active manager, and leavers with a request that is undecided. */
  ofHrAgent(id: string): Ids;
}

export async function teamsAt(database: Database, now: Date): Promise<Teams> {
  const utc = dateIn("UTC", now);
  const [earliest, latest] = [addDays(utc, -1), addDays(utc, 1)];
  // No zone is over a day from UTC, so it matters only to those who join or leave about now.
  const zones = await database.sql
    .selectFrom("employees")
    .select("time_zone")
    .distinct()
    .where(({ or, between }) =>
      or([between("hire_date", earliest, latest), between("leaving_date", earliest, latest)]),
    )
    .execute();
  const dates = ["UTC", ...zones.map(({ time_zone }) => time_zone)].map(
    (zone) => sql`when ${zone} then ${dateIn(zone, now)}`,
  );
  const today = sql`case employees.time_zone ${sql.join(dates, sql` `)} else ${utc} end`;
  const hasLeft = sql<SqlBool>`(employees.status = 'left'
    or (employees.leaving_date is not null and employees.leaving_date < ${today}))`;
  const isJoining = sql<SqlBool>`(employees.hire_date > ${earliest} and employees.hire_date > ${today})`;

  const colleaguesOf = (id: string): Ids =>
    database.sql.selectFrom("employees").select("id").where("id", "!=", id);
  const reportsOf = (id: string): Ids => colleaguesOf(id).where("manager_id", "=", id);

  function ofHrAgent(id: string): Ids {
    const absentManagers = database.sql
      .selectFrom((eb) => eb.selectFrom("employees").select("manager_id").distinct().as("named"))
      .leftJoin("employees", "employees.id", "named.manager_id")
      .select("named.manager_id")
      .where((eb) => eb.or([eb("employees.id", "is", null), hasLeft, isJoining]));
    const waiting = database.sql
      .selectFrom("leave_requests")
      .select("employee_id")
      .where("leave_requests.status", "=", "pending")
      .where("start_date", "<=", latest);
    // Each part uses an index.
    const colleagues = colleaguesOf(id);
    return reportsOf(id)
      .unionAll(colleagues.where("manager_id", "is", null))
      .unionAll(colleagues.where("manager_id", "in", absentManagers))
      .unionAll(colleagues.whereRef("manager_id", "=", "id"))
      .unionAll(colleagues.where("id", "in", waiting).where(hasLeft));
  }

  return { hasLeft, reportsOf, ofHrAgent };
}
