import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { HelpdeskEvents } from "../agent/events.js";
import { HelpdeskError } from "../common/errors.js";
import type { Log } from "../common/log.js";
import { type Database, type Location, openDatabase } from "../db/database.js";
import { explained, whyNotOpened } from "../db/faults.js";
import { nameReadersOfOldCases } from "../hr/cases/store.js";
import type { People } from "../hr/people/employee.js";
import { hasEmployees, peopleStore } from "../hr/people/store.js";
import type { Config } from "./config.js";
import { demoSettings, seedDemo } from "./demo/index.js";
import { createLog } from "./log.js";

/** What every feature is built from. It loads no LangChain. */
export interface Core {
  readonly config: Config;
  /** The demo company is being served, because no employees have been imported. */
  readonly demo: boolean;
  /** Where this company's files go. The demo's are apart from real ones. */
  readonly folder: string;
  readonly database: Database;
  readonly people: People;
  readonly log: Log;
  readonly events: EventEmitter<HelpdeskEvents>;
  /** Registers work for `close`, which runs it newest first. */
  onClose(work: () => unknown): void;
  close(): Promise<void>;
}

/** Opens the company to serve: the imported one, or else the demo. */
export async function openCore(config: Config): Promise<Core> {
  if (config.databaseUrl || existsSync(join(config.home, "hrdesk.sqlite"))) {
    const real = await openRealCore(config);
    if (await hasEmployees(real.database)) return real;
    await real.close();
  }
  const demo = await openDemoCore(config);
  await seedDemo(demo);
  return demo;
}

/** The demo has no sign-in, and it is what a server finds when its data folder was not mounted. */
export function keepDemoLocal({ demo, config }: Core, listensLocally: boolean): void {
  if (!demo || (listensLocally && !config.env.HRDESK_PUBLIC_URL)) return;
  throw new HelpdeskError(
    "configuration",
    "No employees were found, and the demo company is served on localhost only, never with HRDESK_PUBLIC_URL. " +
      `Import your employees first. If you have, check ${config.databaseUrl ? "DATABASE_URL" : `that HRDESK_HOME (${config.home}) is their data folder`}.`,
  );
}

export function openDemoCore(config: Config): Promise<Core> {
  return open({ ...config, settings: demoSettings(config.settings) }, true);
}

/** Opens the company's own data even while it is empty: for imports and restores. */
export function openRealCore(config: Config): Promise<Core> {
  return open(config, false);
}

async function open(config: Config, demo: boolean): Promise<Core> {
  const folder = demo ? join(config.home, "demo") : config.home;
  const location: Location = config.databaseUrl
    ? { kind: "postgres", url: config.databaseUrl, ...(demo && { schema: "hrdesk_demo" }) }
    : { kind: "sqlite", folder };
  const database = await openDatabase(location).catch((cause: unknown) => {
    if (cause instanceof HelpdeskError && cause.code === "configuration") throw cause;
    const setting = config.databaseUrl ? "DATABASE_URL" : "HRDESK_HOME";
    throw new HelpdeskError("configuration", whyNotOpened(explained(cause), setting), { cause });
  });
  await nameReadersOfOldCases(database, config.settings.confidential.handlers);
  const closers: (() => unknown)[] = [() => database.close()];
  return {
    config,
    demo,
    folder,
    database,
    people: peopleStore(database, config.clock),
    log: createLog(config.env),
    events: new EventEmitter(),
    onClose: (work) => void closers.push(work),
    async close() {
      for (let work = closers.pop(); work; work = closers.pop()) await work();
    },
  };
}
