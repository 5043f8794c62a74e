import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../refusals.js";

export const POLL_MS = 100;
// Longer than the lease of a replica that has died.
const PATIENCE_MS = 30_000;

/** Tries `take` until the thread, which any replica may hold, lets it give a value. */
export async function whenFree<T>(
  take: () => Promise<T | undefined>,
  gone: AbortSignal,
): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  do {
    const taken = await take();
    if (taken) return taken;
    await sleep(POLL_MS);
  } while (Date.now() < deadline && !gone.aborted);
  throw new Refusal(409, "This conversation is still busy with another message.");
}
