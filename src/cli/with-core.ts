import type { Core } from "../app/core.js";

/** Runs a command on the company being served, then closes it. */
export async function withCore<T>(work: (core: Core) => Promise<T>): Promise<T> {
  const { loadConfig } = await import("../app/config.js");
  const { openCore } = await import("../app/core.js");
  const core = await openCore(loadConfig());
  return work(core).finally(core.close);
}
