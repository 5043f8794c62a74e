import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Lease, Thread, Threads } from "../agent/threads.js";
import { StorageError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import type { Database } from "./database.js";
import { NO_ANSWER } from "./faults.js";
import { prepared } from "./prepared.js";
import type { Tables } from "./tables.js";

type LeaseColumns = Pick<Tables["threads"], "lease_holder" | "lease_until">;

/** A holder on this host that has died frees the thread at once; any other, when its lease ends. */
export function isHeld({ lease_holder, lease_until }: LeaseColumns): boolean {
  if (lease_holder === null || lease_until < Date.now()) return false;
  const [host, pid] = lease_holder.split(":");
  return host !== hostname() || isRunning(Number(pid));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

const LEASE_MS = 10_000;
const RENEW_MS = 1000;
const CANCELLED = ":cancelled";

const selectThread = prepared(({ sql }, { id }: { id: string }) =>
  sql.selectFrom("threads").selectAll().where("id", "=", id),
);

const insertThread = prepared(({ sql }, row: Tables["threads"]) =>
  sql
    .insertInto("threads")
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

type LeaseChange = LeaseColumns & { id: string; updated_at: number; expected: string };

const updateLease = prepared(({ sql }, { id, expected, ...columns }: LeaseChange) =>
  sql
    .updateTable("threads")
    .set(columns)
    .where("id", "=", id)
    .where((eb) => eb(eb.fn.coalesce("lease_holder", eb.val("")), "=", expected)),
);

async function rowOf(database: Database, id: string): Promise<Tables["threads"] | undefined> {
  return (await selectThread(database, { id })).rows[0];
}

export function toThread(row: Tables["threads"]): Thread {
  return {
    id: row.id,
    ownerId: row.owner_id,
    metadata: JSON.parse(row.metadata) as Fields,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    busy: isHeld(row),
  };
}

export function threadStore(database: Database): Threads {
  async function find(id: string): Promise<Thread | undefined> {
    const row = await rowOf(database, id);
    return row && toThread(row);
  }

  async function ensure(id: string, ownerId: string, metadata: Fields = {}): Promise<Thread> {
    const found = await find(id);
    if (found) return found;
    const now = Date.now();
    const row = {
      id,
      owner_id: ownerId,
      metadata: JSON.stringify(metadata),
      created_at: now,
      updated_at: now,
      lease_holder: null,
      lease_until: 0,
    };
    const { numAffectedRows } = await insertThread(database, row);
    return numAffectedRows ? toThread(row) : ensure(id, ownerId, metadata);
  }

  const annotate: Threads["annotate"] = (id, metadata) => changeThread(database, id, { metadata });
  return { find, ensure, annotate, ...threadLeases(database) };
}

function threadLeases(database: Database): Pick<Threads, "lease" | "cancel"> {
  const heldHere = new Map<string, AbortController>();

  /** Changes the lease only if `expected` still holds it. */
  async function swap(
    id: string,
    expected: string | null,
    holder: string | null,
  ): Promise<boolean> {
    const now = Date.now();
    const { numAffectedRows } = await updateLease(database, {
      id,
      expected: expected ?? "",
      lease_holder: holder,
      lease_until: holder ? now + LEASE_MS : 0,
      updated_at: now,
    });
    return Boolean(numAffectedRows);
  }

  function hold(id: string, holder: string): Lease {
    const controller = new AbortController();
    heldHere.set(id, controller);
    // Once it has run out, another replica may take the thread, even if this one cannot hear of it.
    const expiry = setTimeout(
      () => controller.abort(new StorageError(NO_ANSWER)),
      LEASE_MS - RENEW_MS,
    ).unref();
    const renewal = setTimeout(async () => {
      const kept = await swap(id, holder, holder).catch(() => undefined);
      if (released) return;
      if (kept === false) return controller.abort();
      if (kept) expiry.refresh();
      renewal.refresh();
    }, RENEW_MS).unref();
    let released = false;
    return {
      signal: controller.signal,
      async release() {
        released = true;
        clearTimeout(renewal);
        clearTimeout(expiry);
        if (heldHere.get(id) === controller) heldHere.delete(id);
        // A lease that cannot be given back runs out, which is no reason to lose the answer.
        await swap(id, holder, null)
          .then((freed) => freed || swap(id, holder + CANCELLED, null))
          .catch(() => {});
      },
    };
  }

  return {
    async lease(id) {
      const holder = `${hostname()}:${process.pid}:${randomUUID()}`;
      if (await swap(id, null, holder)) return hold(id, holder);
      const current = await rowOf(database, id);
      if (!current || isHeld(current)) return undefined;
      return (await swap(id, current.lease_holder, holder)) ? hold(id, holder) : undefined;
    },
    async cancel(id) {
      const here = heldHere.get(id);
      if (here) return here.abort();
      // The holder's next renewal fails, and it stops. Until then the thread stays held.
      const current = await rowOf(database, id);
      if (current?.lease_holder && isHeld(current) && !current.lease_holder.endsWith(CANCELLED)) {
        await swap(id, current.lease_holder, current.lease_holder + CANCELLED);
      }
    },
  };
}

export async function threadsOwnedBy({ sql }: Database, ownerId: string): Promise<Thread[]> {
  const rows = await sql
    .selectFrom("threads")
    .selectAll()
    .where("owner_id", "=", ownerId)
    .execute();
  return rows.map(toThread);
}

export async function changeThread(
  { sql }: Database,
  id: string,
  { metadata, ownerId }: Partial<Pick<Thread, "metadata" | "ownerId">>,
): Promise<void> {
  const changes = { metadata: metadata && JSON.stringify(metadata), owner_id: ownerId };
  await sql
    .updateTable("threads")
    .set({ ...changes, updated_at: Date.now() })
    .where("id", "=", id)
    .execute();
}

/** Forgets the thread, its runs and its write keys. Its checkpoints are the caller's to delete, first. */
export async function removeThread({ sql }: Database, id: string): Promise<void> {
  // The thread's own row goes last, so that what a failure leaves can be removed again.
  await sql.deleteFrom("ledger").where("thread_id", "=", id).execute();
  await sql.deleteFrom("runs").where("thread_id", "=", id).execute();
  await sql.deleteFrom("threads").where("id", "=", id).execute();
}
