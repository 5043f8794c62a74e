import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { workerFile } from "../common/package-file.js";
import type { ServerSpec } from "./settings.js";

export type Variables = Readonly<Record<string, string | undefined>>;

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
