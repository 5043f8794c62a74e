import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Client } from "@langchain/langgraph-sdk";
import { onTestFinished } from "vitest";
import { type ConfigOptions, loadConfig } from "../../src/app/config.js";
import { type Core, openCore, openRealCore } from "../../src/app/core.js";
import { openToolbox, type ToolboxOptions } from "../../src/app/toolbox.js";
import { Credentials } from "../../src/hr/people/credentials.js";
import { DEMO_PEOPLE } from "../../src/hr/people/demo.js";
import { serve } from "../../src/server/serve.js";
import { CLI } from "./cli.js";
import { freshEnv } from "./home.js";

export type ServerOptions = ToolboxOptions & Omit<ConfigOptions, "home"> & { port?: number };

/** `hrdesk serve` in this process: on the demo company, unless `env` names a home with imported data. */
export async function startServer(options: ServerOptions = {}) {
  const env = (options.env ?? (await freshEnv())) as Record<string, string>;
  const core = await openCore(loadConfig({ env, settings: options.settings }));
  const url = await serve(core, openToolbox(core, options), {
    host: "127.0.0.1",
    port: options.port ?? 0,
  });
  return { url, core, env, close: () => core.close() };
}

/** The same, closed when the test ends. */
export async function testServer(options: ServerOptions = {}) {
  const server = await startServer(options);
  onTestFinished(server.close);
  return server;
}

/** The built `hrdesk serve` as a process of its own. `output` holds its log. */
export async function spawnServer(env: Record<string, string>, nodeArgs: string[] = []) {
  const child = spawn(process.execPath, [...nodeArgs, CLI, "serve", "--port", "0"], { env });
  const output: string[] = [];
  child.stderr.on("data", (chunk) => output.push(String(chunk)));
  const exited = once(child, "close");
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exited.then(() => Promise.reject(new Error(output.join("")))),
  ]);
  const stop = (signal: NodeJS.Signals = "SIGTERM") => (child.kill(signal), exited);
  return { url: /http:\S+/.exec(line)![0], pid: child.pid!, output, stop };
}

/** An installation that needs sign-in: the demo's people are its imported employees. */
export async function companyEnv(extra: Record<string, string> = {}) {
  const env = await freshEnv(extra);
  const core = await openRealCore(loadConfig({ env }));
  await core.database.sql.insertInto("employees").values(DEMO_PEOPLE).execute();
  await core.close();
  return env;
}

export async function tokenFor(core: Core, employee_id: string, lastsMs = 3_600_000) {
  const grant = { employee_id, expires_at: Date.now() + lastsMs };
  return (await new Credentials(core.database).issue("token", grant)).secret;
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** The official client, which here never retries and never reads a key from the environment. */
export function clientOf(apiUrl: string, defaultHeaders: Record<string, string> = {}) {
  const callerOptions = { maxRetries: 0, maxConcurrency: Infinity };
  return new Client({ apiUrl, apiKey: null, defaultHeaders, callerOptions });
}

export const saying = (content: string) => ({ input: { messages: [{ type: "human", content }] } });

export const deciding = (...types: string[]) => ({
  command: { resume: { decisions: types.map((type) => ({ type })) } },
});
