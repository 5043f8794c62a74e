import { createTables } from "../../db/migrate.js";

export const confirmedWrites = createTables(
  `alter table ledger add column thread_id text`,
  `alter table ledger add column call_id text`,
  `create index ledger_by_thread on ledger (thread_id) where thread_id is not null`,
  `drop index ledger_by_expiry`,
  `create index ledger_by_expiry on ledger (expires_at) where thread_id is null`,
);
