import type { Kysely, Migration as KyselyMigration } from "kysely";
import type { Tables } from "./tables.js";

export type Location =
  | { kind: "sqlite"; folder: string }
  /** Without `schema`, the connection's default one. */
  | { kind: "postgres"; url: string; schema?: string };

export interface Database {
  readonly location: Location;
  readonly migrations: Migrations;
  /** Inside `transaction`, that transaction. Read it anew for each query. */
  readonly sql: Kysely<Tables>;
  /** Commits all of `work` or none. A nested call joins the outer transaction. */
  transaction<T>(work: () => Promise<T>, options?: { patient?: boolean }): Promise<T>;
  /** For an operator's long job: PostgreSQL's waits in `work` are bounded in minutes, not seconds. */
  patiently<T>(work: () => T): T;
  /** Holds `key` against other transactions until this one ends. */
  lock(key: string): Promise<void>;
  /** Runs `work` apart from the current transaction, for what outlives it. */
  detached<T>(work: () => T): T;
  close(): Promise<void>;
}

export interface Migration extends KyselyMigration {
  /** The tables that it creates, which a backup must hold. */
  tables: string[];
  /** Brings older rows up to date: after `up`, and after a backup from before it is restored. */
  backfill?(database: Database): Promise<void>;
}

/** By name, in the order in which they are applied. */
export type Migrations = Readonly<Record<string, Migration>>;
