import { type RawBuilder, sql as raw } from "kysely";
import { z } from "zod";
import { addDays, dateIn } from "../common/dates.js";
import type { Database, Migration, Migrations } from "../db/database.js";
import { confirmedWrites, EMBEDDINGS, migration, operations, RUNS } from "../db/migrations.js";
import { coverageOf } from "./calendar/holidays.js";
import { confidentialSettings } from "./cases/settings.js";
import { nameReadersOfOldCases } from "./cases/store.js";

export const calendars: Migration = {
  statements: [
    `alter table holidays add column half text`,
    `alter table holidays add column covers_from text`,
    `alter table holidays add column covers_to text`,
  ],
  // Which list a day came from was not kept, so each calendar is read as one list.
  async backfill({ sql }) {
    const keys = await sql.selectFrom("holidays").select("calendar_key").distinct().execute();
    for (const { calendar_key } of keys) {
      const days = await sql
        .selectFrom("holidays")
        .select("date")
        .where("calendar_key", "=", calendar_key)
        .execute();
      for (const { start, end } of coverageOf(days.map(({ date }) => date))) {
        await sql
          .updateTable("holidays")
          .set({ covers_from: start, covers_to: end })
          .where("calendar_key", "=", calendar_key)
          .where((eb) => eb.between("date", start, end))
          .execute();
      }
    }
  },
};

export const leavingDates: Migration = {
  statements: [
    `alter table employees add column leaving_date text`,
    `create index employees_by_leaving_date on employees (leaving_date)`,
    `create index employees_by_hire_date on employees (hire_date)`,
    `alter table leave_requests add column last_day text`,
    `alter table leave_requests add column recorded_to text`,
    `alter table leave_requests add column export_run integer`,
    `alter table leave_requests add column recorded_before text`,
  ],
  // When earlier leavers went is not known, only that no leave from now on is theirs to take.
  async backfill({ sql }) {
    await sql
      .updateTable("employees")
      .set({ leaving_date: addDays(dateIn("UTC", new Date()), -1) })
      .where("status", "=", "left")
      .where("leaving_date", "is", null)
      .execute();
  },
};

export const leaveChanges: Migration = {
  statements: [
    `alter table leave_requests add column entered_by text`,
    `alter table leave_requests add column revision integer not null default 0`,
    `alter table leave_requests add column change_status text`,
    `alter table leave_requests add column change_start_date text`,
    `alter table leave_requests add column change_end_date text`,
    `alter table leave_requests add column change_days text`,
    `alter table leave_requests add column change_calendar_key text`,
    `alter table leave_requests add column recorded_dates text`,
    `create index leave_requests_changing on leave_requests (change_status, employee_id)
      where change_status is not null`,
  ],
  // While no dates could change, a last date was enough to say what the HR system had.
  async backfill({ sql }) {
    const ownDatesTo = (end: string): RawBuilder<string> =>
      raw`'{"start":"' || start_date || '","end":"' || ${raw.raw(end)} || '","days":' || days || '}'`;
    await sql
      .updateTable("leave_requests")
      .set({ recorded_dates: ownDatesTo("coalesce(recorded_to, end_date)") })
      .where("recorded", "=", 1)
      .execute();
    await sql
      .updateTable("leave_requests")
      .set({ recorded_before: ownDatesTo("recorded_before") })
      .where("recorded_before", "is not", null)
      .execute();
  },
};

const ticketTables = (tickets: string, messages: string): string[] => [
  `create table ${tickets} (
    id text primary key, employee_id text not null, category text not null, summary text not null,
    conversation text, status text not null, created_at text not null, updated_at text not null)`,
  `create index ${tickets}_by_employee on ${tickets} (employee_id, created_at)`,
  `create index ${tickets}_by_status on ${tickets} (status, created_at)`,
  `create table ${messages} (
    ticket_id text not null, position integer not null, employee_id text not null,
    author_id text not null, text text not null, created_at text not null,
    primary key (ticket_id, position))`,
];

/** Applied in order. A released migration never changes: add another at the end. */
export const migrations: Migrations = {
  "001-records": migration(
    `create table employees (
      id text primary key, name text not null, email text, manager_id text, role text not null,
      country text, time_zone text not null, calendar text, work_week text not null, hire_date text,
      status text not null, job_title text, department text)`,
    `create index employees_by_manager on employees (manager_id)`,
    `create index employees_by_email on employees (email)`,
    `create table holidays (
      calendar_key text not null, calendar text not null, date text not null, name text not null,
      primary key (calendar_key, date))`,
    `create table balances (
      employee_id text not null, leave_type_key text not null, leave_type text not null,
      year integer not null, thousandths bigint not null, unit text not null,
      primary key (employee_id, year, leave_type_key))`,
    `create table payslips (
      employee_id text not null, period_start text not null, period_end text not null,
      pay_date text not null, currency text not null, gross bigint not null,
      deductions bigint not null, net bigint not null, components text not null,
      primary key (employee_id, period_end, period_start, pay_date))`,
  ),
  "002-operations": operations,
  "003-leave": migration(
    `create table leave_requests (
      id text primary key, employee_id text not null, leave_type text not null,
      start_date text not null, end_date text not null, days text not null, calendar_key text,
      day_length integer not null, unit text not null, note text, status text not null,
      requested_on text not null, decided_by text, decision_note text, recorded integer not null)`,
    `create index leave_requests_by_employee on leave_requests (employee_id, status, end_date)`,
    `create index leave_requests_by_status on leave_requests (status, end_date, start_date)`,
    `create index employees_managing_themselves on employees (id) where manager_id = id`,
  ),
  "004-support": migration(
    ...ticketTables("tickets", "ticket_messages"),
    ...ticketTables("cases", "case_messages"),
    `create table preferences (
      employee_id text not null, name text not null, value text not null,
      primary key (employee_id, name))`,
    `create table documents (
      id text primary key, employee_id text not null, kind text not null, month text,
      content text not null, file_key text not null, status text not null, attempts integer not null,
      lease_holder text, lease_until bigint not null, created_at text not null)`,
    `create index documents_by_employee on documents (employee_id)`,
    `create index documents_by_status on documents (status)`,
  ),
  "005-policies": migration(
    `create table policy_documents (
      country text not null, location text not null, origin text not null, source text not null,
      passages text not null, primary key (country, location))`,
    EMBEDDINGS,
  ),
  "006-access": migration(
    `create table credentials (
      hash text primary key, id text not null, kind text not null, employee_id text not null,
      label text, token_id text, created_at bigint not null, expires_at bigint not null)`,
    ...RUNS,
  ),
  "007-insights": migration(
    `create table insight_turns (
      id text primary key, day text not null, topic text, outcome text not null,
      offline integer not null, duration_ms integer not null, rating text)`,
    `create index insight_turns_by_day on insight_turns (day)`,
    `create table insight_calls (
      id text primary key, day text not null, tool text not null, outcome text not null,
      duration_ms integer)`,
    `create index insight_calls_by_day on insight_calls (day)`,
  ),
  "008-leaving-dates": leavingDates,
  "009-calendars": calendars,
  "010-case-readers": migration(
    `alter table cases add column anonymous integer not null default 0`,
    `create table case_readers (
      case_id text not null, handler_id text not null, employee_id text not null, access text not null,
      primary key (case_id, handler_id))`,
  ),
  "011-confirmed-writes": confirmedWrites,
  "012-leave-changes": leaveChanges,
};

/** The backfills that need hrdesk.json: at each start, and in a restore with the backup's own. */
export async function backfillFromSettings(database: Database, settings: unknown): Promise<void> {
  const { data } = z.object({ confidential: confidentialSettings }).safeParse(settings);
  await nameReadersOfOldCases(database, data?.confidential.handlers ?? []);
}
