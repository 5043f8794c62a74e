import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { callerOf } from "../callers.js";
import { type Config, loadConfig } from "../config.js";
import { type Core, openCore } from "../core.js";
import { openPipeline } from "../pipeline.js";
import { calendarServer, type ServerFactory } from "./calendar.js";
import { childPipeline, openParentsCore } from "./child.js";

/** Serves until standard input closes. Without `as`, the calendar is that of the caller whom the client passes. */
export async function serveOverStdio(
  name: "calendar" | "hr",
  as: string | undefined,
): Promise<void> {
  const config = configFromAnyFolder();
  const parents = name === "calendar" ? await openParentsCore(config) : undefined;
  const core = parents ?? (await openCore(config));
  try {
    if (name === "hr" || as !== undefined) await callerOf(core, as);
    const factory =
      name === "hr"
        ? await openHr(core)
        : calendarServer(core, (parents ? childPipeline : openPipeline)(core));
    const server = serveStdio(() =>
      factory((claimed) => callerOf(core, name === "hr" ? as : (as ?? claimed))),
    );
    await finished(process.stdin, { writable: false }).catch(() => {});
    await server.close();
  } finally {
    await core.close();
  }
}

async function openHr(core: Core): Promise<ServerFactory> {
  const [{ hrServer }, { openToolbox }] = await Promise.all([
    import("./hr.js"),
    import("../toolbox.js"),
  ]);
  return hrServer(core, openToolbox(core));
}

/** Desktop hosts start their servers in a folder such as `/`, where the default data folder cannot be made. */
function configFromAnyFolder(): Config {
  const config = loadConfig();
  if (config.env.HRDESK_HOME || existsSync(config.home)) return config;
  try {
    accessSync(".", constants.W_OK);
    return config;
  } catch {
    return loadConfig({ home: join(homedir(), ".hrdesk") });
  }
}
