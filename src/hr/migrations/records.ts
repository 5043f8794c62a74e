import { createTables } from "../../db/migrations.js";

export const records = createTables(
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
);
