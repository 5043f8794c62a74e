import { BadRow, type Findings, nameOfPlace, type Place } from "./findings.js";
import type { Changes, RecordName, RecordOf } from "./store.js";

export function sameRecord<T extends object>(a: T, b: T): boolean {
  return (Object.keys(a) as (keyof T)[]).every((key) => a[key] === b[key]);
}

export function noChanges<N extends RecordName>(table: N): Changes<N> {
  return {
    table,
    put: [],
    remove: [],
    revoke: [],
    signOut: [],
    counts: { added: 0, updated: 0, unchanged: 0, removed: 0 },
  };
}

/** Counts a record as added, updated or unchanged, and queues it unless it is unchanged. */
export function put<N extends RecordName>(
  changes: Changes<N>,
  record: RecordOf<N>,
  stored: RecordOf<N> | undefined,
): void {
  const outcome = !stored ? "added" : sameRecord(record, stored) ? "unchanged" : "updated";
  changes.counts[outcome]++;
  if (outcome !== "unchanged") changes.put.push(record);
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
