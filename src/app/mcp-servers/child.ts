import { ledgerStore } from "../../db/ledger.js";
import { createPipeline, type Pipeline } from "../../pipeline/pipeline.js";
import type { Config, Settings } from "../config.js";
import { type Core, openDemoCore, openRealCore } from "../core.js";

export const CALENDAR = "company-calendar";

/** What the calendar child needs to open its parent's database on its parent's clock. */
const SHARED_VARIABLE = /^(HRDESK_(NOW|LOG)|DATABASE_URL|PG[A-Z]+|NODE_EXTRA_CA_CERTS)$/;

interface Parent {
  demo: boolean;
  settings: Settings;
}

export function childEnvironment({ config, demo }: Core): Record<string, string> {
  const shared = Object.entries(config.env).filter(
    ([name, value]) => value && SHARED_VARIABLE.test(name),
  );
  // Other servers' settings may hold secrets.
  const parent: Parent = { demo, settings: { ...config.settings, mcpServers: {} } };
  return {
    ...Object.fromEntries(shared),
    HRDESK_HOME: config.home,
    HRDESK_PARENT: JSON.stringify(parent),
  };
}

/** In the child: the company that its parent serves. Undefined if hrdesk did not start this process. */
export function openParentsCore(config: Config): Promise<Core> | undefined {
  if (!config.env.HRDESK_PARENT) return undefined;
  const { demo, settings } = JSON.parse(config.env.HRDESK_PARENT) as Parent;
  return (demo ? openDemoCore : openRealCore)({ ...config, settings });
}

/** The parent has already counted and recorded the call. */
export function childPipeline({ database, log }: Core): Pipeline {
  return createPipeline({
    audit: { save: async () => {} },
    limiter: { take: async () => 0 },
    ledger: ledgerStore(database),
    log,
    onCall() {},
  });
}
