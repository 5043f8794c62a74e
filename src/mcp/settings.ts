import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { misspelling } from "../common/errors.js";
import { isRecord } from "../common/json.js";
import type { Log } from "../common/log.js";
import { workerFile } from "../common/package-file.js";
import type { Tool } from "../pipeline/tool.js";

const names = z.array(z.string());
const texts = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()]).transform(String),
);
const milliseconds = z.int().positive().max(3_600_000);

const fields = {
  type: z
    .enum(["stdio", "http", "streamable-http", "streamable_http", "streamableHttp", "sse"])
    .optional(),
  command: z.string().min(1).optional(),
  args: names.optional(),
  env: texts.optional(),
  cwd: z.string().optional(),
  url: z.string().min(1).optional(),
  headers: texts.optional(),
  bearerToken: z.string().optional(),
  /** The allow-list, by the server's own names. */
  tools: names.optional(),
  excludeTools: names.optional(),
  /** Believe the server when it says that a tool only reads. */
  trusted: z.boolean().optional(),
  /** Tell the server who is asking. */
  passIdentity: z.boolean().optional(),
  timeoutMs: milliseconds.optional(),
  /** How long an answer waits for the server to start. */
  startTimeoutMs: milliseconds.optional(),
  disabled: z.boolean().optional(),
};

/** What other hosts call the same settings. */
const SYNONYMS = new Map([
  ["transport", "type"],
  ["transportType", "type"],
  ["serverUrl", "url"],
  ["httpUrl", "url"],
  ["allowedTools", "tools"],
  ["includeTools", "tools"],
  ["disabledTools", "excludeTools"],
]);

function inOurWords(entry: unknown): unknown {
  if (!isRecord(entry)) return entry;
  return Object.fromEntries(
    Object.entries(entry).map(([key, value]) => [SYNONYMS.get(key) ?? key, value]),
  );
}

// Loose, so that an entry pasted from another host works whatever else it holds.
const entry = z
  .looseObject(fields)
  .refine(({ command, url, disabled }) => disabled || !command !== !url, {
    error: 'Give either "command" or "url".',
  })
  .superRefine((given, check) => {
    const slip = misspelling(given, ["tools", "excludeTools"]);
    if (slip) check.addIssue(slip);
  });

/** The `mcpServers` section of hrdesk.json. */
export const mcpServersSettings = z
  .record(
    z.string().min(1),
    z.preprocess((given: z.input<typeof entry>) => inOurWords(given), entry),
  )
  .default({});

export type McpServers = z.input<typeof mcpServersSettings>;
type ServerSettings = z.output<typeof entry>;

export function ignoredSettings(settings: ServerSettings): string[] {
  return Object.keys(settings).filter((key) => !Object.hasOwn(fields, key));
}

/** Where a request's `_meta` says who is asking. */
export const CALLER_KEY = "hrdesk/caller";

export interface ServerSpec {
  name: string;
  settings: ServerSettings;
  /** For a server that ships with hrdesk: its tools, known without asking it. */
  ownTools?: readonly Tool[];
  /** Adds what MCP does not carry, such as example phrasings. */
  enrich?: (tool: Tool) => Tool;
}

/** Enough for an installed server to start, and little enough that an answer takes under 5 s. */
export function startTimeoutOf({ settings }: ServerSpec): number {
  return settings.startTimeoutMs ?? 3000;
}

export function callTimeoutOf({ settings }: ServerSpec): number {
  return settings.timeoutMs ?? 30_000;
}

export type Variables = Readonly<Record<string, string | undefined>>;

export interface Surroundings {
  variables: Variables;
  cacheFolder: string;
  log: Log;
}

export type Address =
  | {
      transport: "stdio";
      command: string;
      args: string[];
      env: Record<string, string>;
      cwd: string;
    }
  | { transport: "http" | "sse"; url: string; headers: Record<string, string> };

/** `${NAME}`, `${NAME:-default}` and Cursor's `${env:NAME}`. */
const REFERENCE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const SHORTEST_SECRET = 6;

/** How to reach a server, with its variables filled in. Throws, naming the setting, if that cannot work. */
export function addressOf({ settings, ownTools }: ServerSpec, variables: Variables): Address {
  const fill = (text: string): string => (ownTools ? text : expand(text, variables));
  const fillAll = (record: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([name, text]) => [name, fill(text)]));

  if (!settings.command) {
    const { type, url = "", headers, bearerToken } = settings;
    if (!/^https?:\/\//i.test(fill(url)))
      throw new Error('"url" must begin with http:// or https://');
    return {
      transport: type === "sse" ? "sse" : "http",
      url: fill(url),
      headers: fillAll({
        ...headers,
        ...(bearerToken && { Authorization: `Bearer ${bearerToken}` }),
      }),
    };
  }
  const command = fill(settings.command);
  const args = (settings.args ?? []).map(fill);
  const cwd = resolve(fill(settings.cwd ?? "."));
  if (!existsSync(cwd)) throw new Error(`"cwd" is ${cwd}, which does not exist`);
  // Our own servers end with their input, and Windows has no process groups.
  const guarded = !ownTools && process.platform !== "win32";
  return {
    transport: "stdio",
    command: guarded ? process.execPath : command,
    args: guarded ? [workerFile("mcp-guard"), command, ...args] : args,
    env: fillAll(settings.env),
    cwd,
  };
}

function expand(text: string, variables: Variables): string {
  return text.replace(REFERENCE, (_reference, name: string, fallback: string | undefined) => {
    const value = variables[name] || (name === "userHome" ? homedir() : fallback);
    if (value === undefined) throw new Error(`the environment variable ${name} is not set`);
    return value;
  });
}

/** Errors quote addresses, and servers print their settings: neither may put a secret in the log. */
export function withoutSecrets(
  text: string,
  { settings }: ServerSpec,
  variables: Variables,
): string {
  const referenced = [...JSON.stringify(settings).matchAll(REFERENCE)].map(
    ([, name = ""]) => variables[name],
  );
  const written = Object.values({ ...settings.env, ...settings.headers });
  return [...referenced, ...written, settings.bearerToken, settings.url?.split("?")[1]]
    .filter((secret): secret is string => (secret?.length ?? 0) >= SHORTEST_SECRET)
    .reduce((shown, secret) => shown.replaceAll(secret, "***"), text)
    .replace(/(:\/\/)[^\s/@]+@/g, "$1***@");
}
