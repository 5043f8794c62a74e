import { existsSync } from "node:fs";
import { join } from "node:path";
import { once } from "../common/async.js";
import { HelpdeskError } from "../common/errors.js";
import { packageFile } from "../common/package-file.js";
import type { Location } from "../db/database.js";
import type { Deps } from "../hr/capability.js";
import { demoSettings, seedDemo } from "../hr/demo.js";
import { type Hr, openCapabilities } from "../hr/index.js";
import { backfillFromSettings, migrations } from "../hr/migrations.js";
import { hrDomain } from "../hr/offline/domain.js";
import { callerOf } from "../hr/people/callers.js";
import { hasEmployees, peopleStore } from "../hr/people/store.js";
import { HR_PROMPT } from "../hr/prompt.js";
import type { ServerSpec } from "../mcp/settings.js";
import type { Config, Settings } from "./config.js";
import { type Host, openHost, type Subject } from "./host.js";

export const CALENDAR_SERVER = "company-calendar";

/** A host with a company in it. Here the capabilities are wired to the agent. */
export interface Core extends Host, Pick<Deps, "demo" | "folder" | "people"> {
  readonly config: Config;
  /** The capabilities, opened on first use. */
  hr(): Hr;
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
  const setting = config.databaseUrl ? "DATABASE_URL" : "HRDESK_HOME";
  const host = await openHost(config, location, migrations, setting);
  await backfillFromSettings(host.database, config.settings);
  const core: Core = {
    ...host,
    config,
    demo,
    folder,
    people: peopleStore(host.database, config.clock),
    hr: once(() => openCapabilities(core)),
    subject: once(() => hrSubject(core)),
  };
  return core;
}

function hrSubject(core: Core): Subject {
  const hr = core.hr();
  return {
    name: "helpdesk",
    tools: Object.values(hr).flatMap(({ tools }): Subject["tools"] => tools),
    servers: [calendarChild(core)],
    domain: hrDomain(core, hr),
    prompt: HR_PROMPT,
    checkAnswers: true,
    escalation: { tool: "raise_ticket", words: "raise a ticket" },
    lastResorts: ["search_policies", "raise_ticket", "report_concern"],
    callerOf: (as) => callerOf(core, as),
  };
}

/** What the calendar child needs to open its parent's database on its parent's clock. */
const SHARED_VARIABLE = /^(HRDESK_(NOW|LOG)|DATABASE_URL|PG[A-Z]+|NODE_EXTRA_CA_CERTS)$/;

interface Parent {
  demo: boolean;
  settings: Settings;
}

function calendarChild({ config, demo, hr }: Core): ServerSpec {
  const shared = Object.entries(config.env).filter(
    ([name, value]) => value && SHARED_VARIABLE.test(name),
  );
  // Other servers' settings may hold secrets.
  const parent: Parent = { demo, settings: { ...config.settings, mcpServers: {} } };
  return {
    name: CALENDAR_SERVER,
    ownTools: hr().calendar.serverTools,
    settings: {
      command: process.execPath,
      args: [packageFile("dist", "cli", "hrdesk.js"), "mcp", "calendar"],
      env: {
        ...Object.fromEntries(shared),
        HRDESK_HOME: config.home,
        HRDESK_PARENT: JSON.stringify(parent),
      },
      // It overlaps get_holidays.
      excludeTools: ["list_holidays"],
      trusted: true,
      passIdentity: true,
      // It is known to start, so on a busy machine it is worth waiting for.
      startTimeoutMs: 15_000,
    },
  };
}

/** In the child: the company that its parent serves. Undefined if hrdesk did not start this process. */
export function openParentsCore(config: Config): Promise<Core> | undefined {
  if (!config.env.HRDESK_PARENT) return undefined;
  const { demo, settings } = JSON.parse(config.env.HRDESK_PARENT) as Parent;
  return (demo ? openDemoCore : openRealCore)({ ...config, settings });
}
