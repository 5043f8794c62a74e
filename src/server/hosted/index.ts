import type { Hono } from "hono";
import { type AgentGraph, buildGraph } from "../../agent/graph.js";
import { Access } from "../../app/access/index.js";
import { isLocalDevServer } from "../../app/access/settings.js";
import { agentDeps, configuredModel } from "../../app/agent.js";
import { loadConfig } from "../../app/config.js";
import { type Core, keepDemoLocal, openCore } from "../../app/core.js";
import { startRetention } from "../../app/retention.js";
import { openToolbox } from "../../app/toolbox.js";
import { once } from "../../common/async.js";
import type { Visited } from "../context.js";
import { siteApp } from "../site.js";
import { callerOfRun, hostedAuth } from "./auth.js";

/** The three things that langgraph.json names. That server brings the threads and the run queue. */
export interface Hosted {
  graph: AgentGraph;
  auth: ReturnType<typeof hostedAuth>;
  app: Hono<Visited>;
}

// The same as `http.cors.allow_origins` in langgraph.json.
export const STUDIO_ORIGINS = ["https://smith.langchain.com", "https://eu.smith.langchain.com"];

export const hosted = once(async (): Promise<Hosted> => {
  const core = await openCore(loadConfig());
  try {
    return hostedOn(core);
  } catch (error) {
    await core.close();
    throw error;
  }
});

export function hostedOn(core: Core): Hosted {
  keepDemoLocal(core, isLocalDevServer(core.config.env));
  startRetention(core);
  const toolbox = openToolbox(core);
  const access = new Access(core, true);
  access.settings.allowedOrigins.push(...STUDIO_ORIGINS);
  return {
    graph: buildGraph(
      agentDeps(core, toolbox, (run) => callerOfRun(core, run), configuredModel(core.config.env)),
    ),
    auth: hostedAuth(access),
    app: siteApp(access, toolbox),
  };
}
