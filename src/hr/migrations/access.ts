import { createTables } from "../../db/migrations.js";

export const access = createTables(
  `create table credentials (
    hash text primary key, id text not null, kind text not null, employee_id text not null,
    label text, token_id text, created_at bigint not null, expires_at bigint not null)`,
  `create table runs (
    id text primary key, thread_id text not null, employee_id text not null, status text not null,
    created_at bigint not null, updated_at bigint not null)`,
  `create index runs_by_thread on runs (thread_id, created_at)`,
);
