import { sql } from "kysely";
import { lastNumber, nextId } from "../db/counters.js";
import type { Database } from "../db/database.js";
import type { Tables } from "../db/tables.js";
import { closeLeaveOfRehires } from "../hr/leave/store/requests.js";
import { credentialStore } from "../hr/people/credentials.js";
import { keepFormerNames } from "../hr/people/store.js";

export type RecordName = keyof typeof KEYS;
export type RecordOf<N extends RecordName> = Tables[N];

/** What one file does to one table. */
export interface Changes<N extends RecordName = RecordName> {
  table: N;
  put: RecordOf<N>[];
  remove: RecordOf<N>[];
  /** Employees whose tokens and sessions end. */
  revoke: string[];
  /** Employees whose sessions end. */
  signOut: string[];
  counts: { added: number; updated: number; unchanged: number; removed: number };
}

const KEYS = {
  employees: ["id"],
  holidays: ["calendar_key", "date"],
  balances: ["employee_id", "year", "leave_type_key"],
  payslips: ["employee_id", "period_end", "period_start", "pay_date"],
} as const;
const SERIES = "IMPORT";
const ROWS_PER_STATEMENT = 500;

export async function allRecords<N extends Exclude<RecordName, "payslips">>(
  database: Database,
  table: N,
): Promise<RecordOf<N>[]> {
  return (await sql<RecordOf<N>>`select * from ${sql.table(table)}`.execute(database.sql)).rows;
}

/** Some employees' slips whose periods end between two dates. */
export function payslipsOf(
  database: Database,
  employeeIds: string[],
  from: string,
  to: string,
): Promise<RecordOf<"payslips">[]> {
  return database.sql
    .selectFrom("payslips")
    .selectAll()
    .where("employee_id", "in", employeeIds)
    .where((eb) => eb.between("period_end", from, to))
    .execute();
}

/** Rises with each import, so that a check made before another import can be seen to be stale. */
export function importsSoFar(database: Database): Promise<number> {
  return lastNumber(database, SERIES);
}

/** Call it inside a transaction. */
export async function applyChanges(
  database: Database,
  { table, put, remove, revoke, signOut }: Changes,
  onProgress: (done: number) => void,
): Promise<void> {
  await nextId(database, SERIES);
  for (const id of revoke) await credentialStore(database).revokeAllOf(id);
  for (const id of signOut) {
    await database.sql
      .deleteFrom("credentials")
      .where((eb) => eb.and({ employee_id: id, kind: "session" }))
      .execute();
  }
  if (table === "employees") {
    await closeLeaveOfRehires(database, put as RecordOf<"employees">[]);
    await keepFormerNames(database, put as RecordOf<"employees">[]);
  }
  const keys = KEYS[table];
  for (const record of remove) {
    const key = Object.entries(record).filter(([name]) => keys.some((each) => each === name));
    await database.sql
      .deleteFrom(table)
      .where((eb) => eb.and(Object.fromEntries(key)))
      .execute();
  }
  const overwrite = Object.fromEntries(
    Object.keys(put[0] ?? {})
      .filter((name) => !keys.some((key) => key === name))
      .map((name) => [name, sql.ref(`excluded.${name}`)]),
  );
  for (let at = 0; at < put.length; at += ROWS_PER_STATEMENT) {
    onProgress(at / put.length);
    await database.sql
      .insertInto(table)
      .values(put.slice(at, at + ROWS_PER_STATEMENT))
      .onConflict((conflict) => conflict.columns(keys).doUpdateSet(overwrite))
      .execute();
  }
}
