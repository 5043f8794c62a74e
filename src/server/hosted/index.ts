import type { Hono } from "hono";
import { graphInput } from "../../agent/conversations.js";
import { type AgentGraph, buildGraph } from "../../agent/graph.js";
import { decisionsIn, interruptsOf } from "../../agent/interrupts.js";
import { Access } from "../../app/access/index.js";
import { isLocalDevServer } from "../../app/access/settings.js";
import { agentDeps, configuredModel } from "../../app/agent.js";
import { loadConfig } from "../../app/config.js";
import { type Core, keepDemoLocal, openCore } from "../../app/core.js";
import { startRetention } from "../../app/retention.js";
import { openToolbox } from "../../app/toolbox.js";
import { once } from "../../common/async.js";
import type { Asked } from "../run-request.js";
import type { Visited } from "../sign-in.js";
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
  const model = configuredModel(core.config.env);
  const graph = buildGraph(agentDeps(core, toolbox, (run) => callerOfRun(core, run), model));
  return { graph: takingRequests(graph), auth: hostedAuth(access), app: siteApp(access, toolbox) };
}

type Start = Parameters<AgentGraph["_streamIterator"]>;

/**
 * The same graph, which makes its own input of what a client asked, as `hrdesk serve` does. That
 * takes the thread's state, which the server's auth handlers cannot read. Studio's input passes as it is.
 */
function takingRequests(graph: AgentGraph): AgentGraph {
  class HostedGraph extends (graph.constructor as new (fields: object) => AgentGraph) {
    override async *_streamIterator(...[input, options]: Start): AsyncGenerator<unknown> {
      const { asked } = (input ?? {}) as { asked?: Asked };
      const thread_id = options?.configurable?.thread_id;
      const given = asked ? await inputFor(this, thread_id, asked) : input;
      yield* super._streamIterator(given, options);
    }
  }
  return new HostedGraph({ ...graph });
}

async function inputFor(graph: AgentGraph, thread_id: string, asked: Asked): Promise<Start[0]> {
  if ("message" in asked) return (await graphInput(graph, thread_id, asked)).given;
  const interrupts = interruptsOf(await graph.getState({ configurable: { thread_id } }));
  const decisions = decisionsIn(asked.resume, interrupts);
  return (await graphInput(graph, thread_id, { decisions })).given;
}
