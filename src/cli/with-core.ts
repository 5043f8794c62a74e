import { loadConfig } from "../app/config.js";
import { type Core, openCore, openRealCore } from "../app/core.js";

/** Runs a command on the company being served, or with `real` on the imported one, then closes it. */
export async function withCore<T>(
  work: (core: Core) => Promise<T>,
  { real = false } = {},
): Promise<T> {
  const core = await (real ? openRealCore : openCore)(loadConfig());
  try {
    return await work(core);
  } finally {
    await core.close();
  }
}
