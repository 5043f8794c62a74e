import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Lease, Threads } from "../runtime/threads.js";
import type { Database } from "./database.js";
import type { Tables } from "./schema/index.js";

const LEASE_MS = 10_000;
const RENEW_MS = 1000;
const CANCELLED = ":cancelled";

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

export function threadLeases(database: Database): Pick<Threads, "lease" | "cancel"> {
  const heldHere = new Map<string, AbortController>();

  /** Changes the lease only if `expected` still holds it. */
  async function swap(
    id: string,
    expected: string | null,
    holder: string | null,
  ): Promise<boolean> {
    const now = Date.now();
    const { numUpdatedRows } = await database.sql
      .updateTable("threads")
      .set({ lease_holder: holder, lease_until: holder ? now + LEASE_MS : 0, updated_at: now })
      .where("id", "=", id)
      .where("lease_holder", expected === null ? "is" : "=", expected)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  function read(id: string): Promise<LeaseColumns | undefined> {
    return database.sql
      .selectFrom("threads")
      .select(["lease_holder", "lease_until"])
      .where("id", "=", id)
      .executeTakeFirst();
  }

  function hold(id: string, holder: string): Lease {
    const controller = new AbortController();
    heldHere.set(id, controller);
    const renewal = setInterval(() => {
      // One failed query does not lose the lease; the next renewal tells.
      swap(id, holder, holder).then(
        (kept) => kept || controller.abort(),
        () => {},
      );
    }, RENEW_MS).unref();
    return {
      signal: controller.signal,
      async release() {
        clearInterval(renewal);
        if (heldHere.get(id) === controller) heldHere.delete(id);
        if (!(await swap(id, holder, null))) await swap(id, holder + CANCELLED, null);
      },
    };
  }

  return {
    async lease(id) {
      const holder = `${hostname()}:${process.pid}:${randomUUID()}`;
      if (await swap(id, null, holder)) return hold(id, holder);
      const current = await read(id);
      if (!current || isHeld(current)) return undefined;
      return (await swap(id, current.lease_holder, holder)) ? hold(id, holder) : undefined;
    },
    async cancel(id) {
      const here = heldHere.get(id);
      if (here) return here.abort();
      // The holder's next renewal fails, and it stops. Until then the thread stays held.
      const current = await read(id);
      if (current?.lease_holder && isHeld(current) && !current.lease_holder.endsWith(CANCELLED)) {
        await swap(id, current.lease_holder, current.lease_holder + CANCELLED);
      }
    },
  };
}
