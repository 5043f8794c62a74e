import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import { SETTINGS_SECTIONS } from "../hr/index.js";
import { type Environment, type HostConfig, hostSettings, readEnvironment } from "./host.js";

const settingsFile = hostSettings.extend({
  ...SETTINGS_SECTIONS,
  /** Conversations untouched for this many days are deleted. Null keeps them. */
  threadRetentionDays: z.int().positive().nullable().default(null),
});

export type Settings = z.output<typeof settingsFile>;

export interface ConfigOptions {
  /** The data folder, in place of HRDESK_HOME. */
  home?: string;
  /** Variables to read in place of the process's own. */
  env?: Environment;
  /** Sections that replace those of hrdesk.json. */
  settings?: z.input<typeof settingsFile>;
}

export interface Config extends HostConfig {
  readonly settings: Settings;
}

export function loadConfig(options: ConfigOptions = {}): Config {
  const { home, env, clock } = readEnvironment(options);
  const settings = readSettings(settingsPath(home), options.settings);
  return { home, env, clock, databaseUrl: env.DATABASE_URL || undefined, settings };
}

export function settingsPath(home: string): string {
  return join(home, "hrdesk.json");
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
