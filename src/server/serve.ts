import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { Access } from "../app/access/index.js";
import { isLoopback } from "../app/access/settings.js";
import { openAgent } from "../app/agent.js";
import { type Core, keepDemoLocal } from "../app/core.js";
import { startRetention } from "../app/retention.js";
import type { Toolbox } from "../app/toolbox.js";
import { HelpdeskError } from "../common/errors.js";
import { describeError } from "../common/log.js";
import { Runs } from "../db/runs.js";
import { Credentials } from "../hr/people/credentials.js";
import { assistantRoutes } from "./api/assistants.js";
import { POLL_MS } from "./api/owned-threads.js";
import { Runner } from "./api/runner.js";
import { runRoutes } from "./api/runs.js";
import { threadRoutes } from "./api/threads.js";
import { collectMetrics, observeRequests, operationRoutes } from "./operations.js";
import { answerRefusals, NOT_SERVED } from "./refusals.js";
import { signedIn, type Visited } from "./sign-in.js";
import { siteApp } from "./site.js";

export interface Address {
  host: string;
  /** 0 takes any free one. */
  port: number;
}

// Container runtimes commonly allow 30 s between SIGTERM and SIGKILL.
const GRACE_MS = 25_000;
// Longer than a load balancer keeps an idle connection, which it would otherwise reuse as we close it.
const KEEP_ALIVE_MS = 65_000;
const TIDY_MS = 60 * 60 * 1000;
const EXPOSED_HEADERS = ["Content-Location", "Location", "Retry-After", "WWW-Authenticate"];

/** Serves until `core` closes, which lets the runs in progress finish. Returns the server's URL. */
export async function serve(
  core: Core,
  toolbox: Toolbox,
  { host, port }: Address,
): Promise<string> {
  keepDemoLocal(core, isLoopback(host));
  const access = new Access(core);
  const agent = await openAgent(core, toolbox);
  const runner = new Runner(agent, new Runs(core.database), core.log);
  const metrics = collectMetrics(core, () => runner.running);

  // The site, and the part of LangGraph's API that chat clients use.
  const app = new Hono<Visited>()
    .onError(answerRefusals(core.log))
    .notFound((c) => c.json({ message: NOT_SERVED }, 404))
    .use(observeRequests(core.log, metrics));
  const origin = access.settings.allowedOrigins;
  if (origin.length > 0) app.use(cors({ origin, exposeHeaders: EXPOSED_HEADERS }));
  app
    .route("/", operationRoutes(access, metrics, host))
    .route("/", siteApp(access, toolbox))
    .use("/assistants/*", signedIn(access))
    .use("/threads/*", signedIn(access))
    .route("/assistants", assistantRoutes(agent.graph))
    .route("/threads", threadRoutes(core, agent))
    .route("/threads/:id/runs", runRoutes(core, agent, runner));

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(app.fetch));
  await once(server.listen(port, host), "listening").catch((cause: Error) => {
    throw new HelpdeskError(
      "configuration",
      `hrdesk cannot listen there (${cause.message}). Choose another --port or --host.`,
    );
  });
  startRetention(core, agent);
  keepTidy(core, runner.runs);
  core.onClose(gracefulStop(server, runner));
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Gives the function that stops the server, once its requests and runs have ended or had their time. */
function gracefulStop(server: Server, runner: Runner): () => Promise<void> {
  let answering = 0;
  server.on("request", (_request, response) => {
    answering++;
    response.once("close", () => answering--);
  });
  return async () => {
    const closed = once(server.close(), "close");
    runner.refuseNewRuns();
    const deadline = Date.now() + GRACE_MS;
    while (answering + runner.running > 0 && Date.now() < deadline) {
      server.closeIdleConnections();
      await sleep(POLL_MS);
    }
    await runner.cancelAll();
    server.closeAllConnections();
    await closed;
  };
}

function keepTidy({ database, log, onClose }: Core, runs: Runs): void {
  const tidy = (): Promise<unknown> =>
    Promise.all([new Credentials(database).dropExpired(), runs.dropOld()]).catch((error: unknown) =>
      log.warn({ cause: describeError(error) }, "Old sessions and runs were not dropped"),
    );
  const timer = setInterval(tidy, TIDY_MS).unref();
  onClose(() => clearInterval(timer));
}
