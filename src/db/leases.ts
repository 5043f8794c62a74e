import { hostname } from "node:os";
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
