import { sql } from "kysely";
import type { Tables } from "../db/tables.js";
import { BadRow, type Findings, nameOfPlace, type Place } from "./findings.js";
import type { ImportRequest, Job } from "./importer.js";
import type { ImportCounts } from "./report.js";

type TableName = keyof Tables;

/** What an accepted file would do. */
export interface Plan {
  readonly counts: ImportCounts;
  /** Called inside a transaction. */
  write(request: ImportRequest): Promise<void>;
}

const ROWS_PER_STATEMENT = 500;

/** What one file does to one table, whose primary key is `keys`. */
export class Changes<
  Name extends TableName,
  Row extends Tables[Name] = Tables[Name],
> implements Plan {
  readonly counts = { added: 0, updated: 0, unchanged: 0, removed: 0 };
  readonly toWrite: Row[] = [];
  readonly toRemove: Row[] = [];

  constructor(
    private readonly table: Name,
    private readonly keys: (keyof Row & string)[],
  ) {}

  /** Counts a record as added, updated or unchanged, and queues it unless it is unchanged. */
  put(record: Row, stored?: Row): void {
    const outcome = !stored ? "added" : sameRecord(record, stored) ? "unchanged" : "updated";
    this.counts[outcome]++;
    if (outcome !== "unchanged") this.toWrite.push(record);
  }

  async write({ database, progress }: ImportRequest): Promise<void> {
    const { keys, toWrite } = this;
    const table: TableName = this.table;
    for (const record of this.toRemove) {
      const key = Object.fromEntries(keys.map((name) => [name, record[name]]));
      await database.sql
        .deleteFrom(table)
        .where((eb) => eb.and(key))
        .execute();
    }
    const overwrite = Object.fromEntries(
      Object.keys(toWrite[0] ?? {})
        .filter((name) => !keys.some((key) => key === name))
        .map((name) => [name, sql.ref(`excluded.${name}`)]),
    );
    for (let at = 0; at < toWrite.length; at += ROWS_PER_STATEMENT) {
      progress({ stage: "writing", done: at / toWrite.length });
      await database.sql
        .insertInto(table)
        .values(toWrite.slice(at, at + ROWS_PER_STATEMENT))
        .onConflict((conflict) => conflict.columns(keys as never[]).doUpdateSet(overwrite))
        .execute();
    }
  }
}

export async function allRecords<Name extends TableName>(
  job: Job,
  table: Name,
): Promise<Tables[Name][]> {
  return (await sql<Tables[Name]>`select * from ${sql.table(table)}`.execute(job.database.sql))
    .rows;
}

export function sameRecord<T extends object>(a: T, b: T): boolean {
  return (Object.keys(a) as (keyof T)[]).every((key) => a[key] === b[key]);
}

export interface Entry<T> extends Place {
  record: T;
}

/** Keeps one entry for a key. A row that repeats another is skipped, and one that differs is bad. */
export function addOnce<T extends object>(
  entries: Map<string, Entry<T>>,
  key: string,
  entry: Entry<T>,
  what: string,
  findings: Findings,
): void {
  const earlier = entries.get(key);
  if (!earlier) {
    entries.set(key, entry);
  } else if (sameRecord(earlier.record, entry.record)) {
    findings.note("Skipped as repeats of an earlier row", nameOfPlace(entry));
  } else {
    throw new BadRow(`${what} is also in ${nameOfPlace(earlier)}, with other values.`);
  }
}

/** Adds an item to the list of its key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
