import type { Core } from "../app/core.js";

/** Runs a command on the company being served, or with `real` on the imported one, then closes it. */
export async function withCore<T>(
  work: (core: Core) => Promise<T>,
  { real = false } = {},
): Promise<T> {
  const { loadConfig } = await import("../app/config.js");
  const { openCore, openRealCore } = await import("../app/core.js");
  const core = await (real ? openRealCore : openCore)(loadConfig());
  return work(core).finally(core.close);
}
