import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { openAgent } from "../app/agent.js";
import type { Core } from "../app/core.js";
import { openAccess } from "../app/features/access.js";
import { startRetention } from "../app/features/retention.js";
import type { Toolbox } from "../app/toolbox.js";
import { isLoopback } from "../auth/loopback.js";
import { HelpdeskError } from "../runtime/errors.js";
import { describeError } from "../runtime/steps/contain.js";
import { credentialStore } from "../store/credentials.js";
import { runStore } from "../store/runs.js";
import { createRunner } from "./api/runner.js";
import { serverApp } from "./app.js";

export interface Address {
  host: string;
  /** 0 takes any free one. */
  port: number;
}

// Container runtimes commonly allow 30 s between SIGTERM and SIGKILL.
const GRACE_MS = 25_000;
const LAST_WRITES_MS = 1000;
// Longer than a load balancer keeps an idle connection, which it would otherwise reuse as we close it.
const KEEP_ALIVE_MS = 65_000;
const TIDY_MS = 60 * 60 * 1000;

/** Serves until `core` closes, which lets the runs in progress finish. Returns the server's URL. */
export async function serve(
  core: Core,
  toolbox: Toolbox,
  { host, port }: Address,
): Promise<string> {
  if (core.demo && !isLoopback(host)) {
    throw new HelpdeskError(
      "configuration",
      `The demo company is served on localhost only. Import your employees to serve on ${host}.`,
    );
  }
  const access = openAccess(core);
  const agent = await openAgent(core, toolbox);
  const runner = createRunner(agent, runStore(core.database), core.log);
  const app = serverApp({ access, toolbox, agent, runner, host });

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(app.fetch));
  await once(server.listen(port, host), "listening").catch((cause: Error) => {
    throw new HelpdeskError(
      "configuration",
      `hrdesk cannot listen there (${cause.message}). Choose another --port or --host.`,
    );
  });
  startRetention(core, agent);
  keepTidy(core);
  core.onClose(() => shutDown(server, runner.drain(GRACE_MS)));
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function shutDown(server: Server, drained: Promise<void>): Promise<void> {
  const closed = once(server.close(), "close");
  await drained;
  // The last events of those runs are still on their way out.
  const overdue = setTimeout(() => server.closeAllConnections(), LAST_WRITES_MS);
  const idle = setInterval(() => server.closeIdleConnections(), 10);
  await closed;
  clearTimeout(overdue);
  clearInterval(idle);
}

function keepTidy({ database, log, onClose }: Core): void {
  const tidy = (): Promise<unknown> =>
    Promise.all([credentialStore(database).dropExpired(), runStore(database).dropOld()]).catch(
      (error: unknown) =>
        log.warn({ cause: describeError(error) }, "Old sessions and runs were not dropped"),
    );
  const timer = setInterval(tidy, TIDY_MS).unref();
  onClose(() => clearInterval(timer));
}
