import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { ledgerStore } from "../../db/ledger.js";
import { callerOf } from "../../hr/people/callers.js";
import { createPipeline, type Pipeline } from "../../pipeline/pipeline.js";
import { type Config, loadConfig } from "../config.js";
import { type Core, openCore, openParentsCore } from "../core.js";
import { openPipeline, openToolbox } from "../toolbox.js";
import { calendarServer, hrServer } from "./servers.js";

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
        ? hrServer(core, openToolbox(core))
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

/** The parent has already counted and recorded the call. */
function childPipeline({ database, log }: Core): Pipeline {
  return createPipeline({
    audit: { save: async () => {} },
    limiter: { take: async () => 0 },
    ledger: ledgerStore(database),
    log,
    onCall() {},
  });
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
