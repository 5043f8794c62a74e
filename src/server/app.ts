import { Hono } from "hono";
import { cors } from "hono/cors";
import type { Access } from "../app/access/index.js";
import type { Agent } from "../app/agent.js";
import type { Toolbox } from "../app/toolbox.js";
import { assistantRoutes } from "./api/assistants.js";
import type { Runner } from "./api/runner.js";
import { runRoutes } from "./api/runs.js";
import { threadRoutes } from "./api/threads.js";
import type { Visited } from "./context.js";
import { collectMetrics } from "./metrics.js";
import { observeRequests, operationRoutes } from "./operations.js";
import { answerRefusals } from "./refusals.js";
import { signedIn } from "./sign-in.js";
import { siteApp } from "./site.js";

export interface AppParts {
  access: Access;
  toolbox: Toolbox;
  agent: Agent;
  runner: Runner;
  host: string;
}

/** All of `hrdesk serve`: the site, and the part of LangGraph's API that chat clients use. */
export function serverApp({ access, toolbox, agent, runner, host }: AppParts): Hono<Visited> {
  const { core, settings } = access;
  const metrics = collectMetrics(core, () => runner.running);
  const app = new Hono<Visited>()
    .onError(answerRefusals(core.log))
    .notFound((c) => c.json({ message: "hrdesk does not serve this. See docs/api.md." }, 404))
    .use(observeRequests(core.log, metrics));
  if (settings.allowedOrigins.length > 0) {
    const exposeHeaders = ["Content-Location", "Location", "Retry-After", "WWW-Authenticate"];
    app.use(cors({ origin: settings.allowedOrigins, exposeHeaders }));
  }
  return app
    .route("/", operationRoutes(access, metrics, host))
    .route("/", siteApp(access, toolbox))
    .use("/assistants/*", signedIn(access))
    .use("/threads/*", signedIn(access))
    .route("/assistants", assistantRoutes(agent.graph))
    .route("/threads", threadRoutes(core, agent))
    .route("/threads/:id/runs", runRoutes(core, agent, runner));
}
