import type { Hono } from "hono";
import { buildGraph, type HelpdeskGraph } from "../../agent/graph.js";
import { agentParts } from "../../app/agent.js";
import { loadConfig } from "../../app/config.js";
import { openCore } from "../../app/core.js";
import { openAccess } from "../../app/features/access.js";
import { isLocalDevServer } from "../../app/features/server-settings.js";
import { openToolbox } from "../../app/toolbox.js";
import { HelpdeskError } from "../../runtime/errors.js";
import { once } from "../../runtime/once.js";
import type { Visited } from "../context.js";
import { siteApp } from "../site.js";
import { hostedAuth } from "./auth.js";
import { callerOfRun } from "./member.js";

/** The three things that langgraph.json names. That server brings the threads and the run queue. */
export interface Hosted {
  graph: HelpdeskGraph;
  auth: ReturnType<typeof hostedAuth>;
  app: Hono<Visited>;
}

// The same as `http.cors.allow_origins` in langgraph.json.
export const STUDIO_ORIGINS = ["https://smith.langchain.com", "https://eu.smith.langchain.com"];

export const hosted = once(async (): Promise<Hosted> => {
  const core = await openCore(loadConfig());
  if (core.demo && !isLocalDevServer(core.config.env)) {
    await core.close();
    throw new HelpdeskError(
      "configuration",
      "The demo company is served by `langgraphjs dev` on localhost only. Import your employees first.",
    );
  }
  const toolbox = openToolbox(core);
  const access = openAccess(core, STUDIO_ORIGINS);
  return {
    graph: buildGraph(agentParts(core, toolbox, (run) => callerOfRun(core, run))),
    auth: hostedAuth(access),
    app: siteApp(access, toolbox),
  };
});
