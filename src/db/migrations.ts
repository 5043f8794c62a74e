import type { Migration, Migrations } from "./database.js";

export const migration = (...statements: string[]): Migration => ({ statements });

export const operations = migration(
  `create table settings (name text primary key, value text not null)`,
  `create table counters (name text primary key, value integer not null)`,
  `create table ledger (
    key text primary key, user_id text not null, result text, deadline bigint not null,
    expires_at bigint not null)`,
  `create index ledger_by_expiry on ledger (expires_at)`,
  `create table rate_limits (key text primary key, used integer not null, resets_at bigint not null)`,
  `create table audit (
    id text primary key, at text not null, user_id text not null, tool text not null,
    args text not null, outcome text not null, duration_ms integer not null, request_id text,
    confidential integer not null)`,
  `create index audit_by_time on audit (at, id)`,
  `create table threads (
    id text primary key, owner_id text not null, metadata text not null, created_at bigint not null,
    updated_at bigint not null, lease_holder text, lease_until bigint not null)`,
  `create index threads_by_owner on threads (owner_id, updated_at)`,
);

export const confirmedWrites = migration(
  `alter table ledger add column thread_id text`,
  `alter table ledger add column call_id text`,
  `create index ledger_by_thread on ledger (thread_id) where thread_id is not null`,
  `drop index ledger_by_expiry`,
  `create index ledger_by_expiry on ledger (expires_at) where thread_id is null`,
);

export const EMBEDDINGS = "create table embeddings (id text primary key, vector text not null)";

export const RUNS = [
  `create table runs (
    id text primary key, thread_id text not null, employee_id text not null, status text not null,
    created_at bigint not null, updated_at bigint not null)`,
  `create index runs_by_thread on runs (thread_id, created_at)`,
];

/** All the tables of this folder, for an agent with no others. A released migration never changes: add another. */
export const agentMigrations: Migrations = {
  "001-operations": operations,
  "002-confirmed-writes": confirmedWrites,
  "003-embeddings": migration(EMBEDDINGS),
  "004-runs": migration(...RUNS),
};
