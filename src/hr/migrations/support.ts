import { createTables } from "../../db/migrations.js";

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

export const support = createTables(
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
);
