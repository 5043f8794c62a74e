import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Core, openRealCore } from "../core.js";
import { DEMO_PEOPLE } from "./people.js";

/**
 * Runs `work` on a company that is thrown away afterwards. It is where the demo previews a file,
 * which may hold real people and so must touch neither the demo's data nor the company's own.
 */
export async function withScratchCompany<T>(
  { config }: Core,
  { staffed }: { staffed: boolean },
  work: (scratch: Core) => Promise<T>,
): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), "hrdesk-preview-"));
  let scratch: Core | undefined;
  try {
    scratch = await openRealCore({ ...config, home, databaseUrl: undefined });
    if (staffed) await scratch.database.sql.insertInto("employees").values(DEMO_PEOPLE).execute();
    return await work(scratch);
  } finally {
    await scratch?.close();
    await rm(home, { recursive: true, force: true });
  }
}
