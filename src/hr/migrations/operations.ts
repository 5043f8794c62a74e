import { createTables } from "../../db/migrate.js";

export const operations = createTables(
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
