import { createTables } from "../../db/migrations.js";

export const leave = createTables(
  `create table leave_requests (
    id text primary key, employee_id text not null, leave_type text not null,
    start_date text not null, end_date text not null, days text not null, calendar_key text,
    day_length integer not null, unit text not null, note text, status text not null,
    requested_on text not null, decided_by text, decision_note text, recorded integer not null)`,
  `create index leave_requests_by_employee on leave_requests (employee_id, status, end_date)`,
  `create index leave_requests_by_status on leave_requests (status, end_date, start_date)`,
  `create index employees_managing_themselves on employees (id) where manager_id = id`,
);
