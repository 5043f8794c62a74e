import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { agentSettings } from "../agent/deps.js";
import type { Clock } from "../common/clock.js";
import { HelpdeskError } from "../common/errors.js";
import { confidentialRules } from "../hr/cases/settings.js";
import { leaveRules } from "../hr/leave/settings.js";
import { payrollRules } from "../hr/pay/settings.js";
import { companyRules } from "../hr/people/settings.js";
import { mcpServersSettings } from "../mcp/settings.js";
import { selectionSettings } from "../search/selector.js";

const settingsFile = z.strictObject({
  company: companyRules,
  leave: leaveRules,
  payroll: payrollRules,
  confidential: confidentialRules,
  agent: agentSettings,
  /** Conversations untouched for this many days are deleted. Null keeps them. */
  threadRetentionDays: z.int().positive().nullable().default(null),
  selection: selectionSettings,
  mcpServers: mcpServersSettings,
});

export type Settings = z.output<typeof settingsFile>;
export type Environment = Readonly<Record<string, string | undefined>>;

export interface ConfigOptions {
  /** The data folder, in place of HRDESK_HOME. */
  home?: string;
  /** Variables to read in place of the process's own. */
  env?: Environment;
  /** Sections that replace those of hrdesk.json. */
  settings?: z.input<typeof settingsFile>;
}

export interface Config {
  readonly home: string;
  readonly env: Environment;
  readonly databaseUrl: string | undefined;
  readonly clock: Clock;
  readonly settings: Settings;
}

export function loadConfig(options: ConfigOptions = {}): Config {
  const env = options.env ?? process.env;
  const home = resolve(options.home ?? (env.HRDESK_HOME || ".hrdesk"));
  return {
    home,
    env,
    databaseUrl: env.DATABASE_URL || undefined,
    clock: readClock(env.HRDESK_NOW),
    settings: readSettings(settingsPath(home), options.settings),
  };
}

export function settingsPath(home: string): string {
  return join(home, "hrdesk.json");
}

function readClock(instant: string | undefined): Clock {
  if (!instant) return () => new Date();
  if (
    !/^\d{4}-\d\d-\d\d(T.+(Z|[+-]\d\d:?\d\d))?$/.test(instant) ||
    Number.isNaN(Date.parse(instant))
  ) {
    throw new HelpdeskError(
      "configuration",
      `HRDESK_NOW must be an ISO instant such as 2026-10-01T09:00:00Z, not "${instant}".`,
    );
  }
  return () => new Date(instant);
}

function readSettings(path: string, overrides: ConfigOptions["settings"]): Settings {
  let stored: object = {};
  try {
    if (existsSync(path))
      stored = JSON.parse(new TextDecoder().decode(readFileSync(path))) as object;
  } catch (cause) {
    throw new HelpdeskError("configuration", `${path} cannot be read: ${(cause as Error).message}`);
  }
  const parsed = settingsFile.safeParse({ ...stored, ...overrides });
  if (parsed.success) return parsed.data;
  throw new HelpdeskError(
    "configuration",
    `${path} is not valid:\n${z.prettifyError(parsed.error)}`,
  );
}
