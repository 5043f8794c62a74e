import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { type Conversations, createConversations } from "../agent/conversations.js";
import type { AgentParts } from "../agent/deps.js";
import { buildGraph, type HelpdeskGraph } from "../agent/graph.js";
import { knownCaller } from "../agent/known-run.js";
import { leasedGraph, leaseThread, type Threads } from "../agent/lease.js";
import { openCheckpoints } from "../db/checkpoints/index.js";
import { threadStore } from "../db/threads.js";
import { recordTurns } from "../hr/insights/index.js";
import { systemPrompt } from "../hr/prompt.js";
import { type ChatModel, endpointsOf } from "../models/endpoints.js";
import { type ModelSource, providerFor } from "../models/providers.js";
import { callerOf } from "./callers.js";
import type { Environment } from "./config.js";
import type { Core } from "./core.js";
import type { Toolbox } from "./toolbox.js";

/** The graph on hrdesk's own checkpoints, with each thread owned by one person and run once at a time. */
export interface Agent {
  readonly graph: HelpdeskGraph;
  readonly checkpointer: BaseCheckpointSaver;
  readonly threads: Threads;
  readonly conversations: Conversations;
}

export function configuredModel(env: Environment): ModelSource | undefined {
  return providerFor({
    model: env.HRDESK_MODEL || "offline",
    effort: env.HRDESK_REASONING_EFFORT || undefined,
    openaiApi: env.HRDESK_OPENAI_API || undefined,
    openaiKey: env.OPENAI_API_KEY || undefined,
    openaiUrl: env.OPENAI_BASE_URL || undefined,
    anthropicKey: env.ANTHROPIC_API_KEY || undefined,
    anthropicUrl: env.ANTHROPIC_BASE_URL || undefined,
  });
}

/** What `buildGraph` needs. A host that signs people in brings its own `identify`. */
export function agentParts(
  core: Core,
  toolbox: Toolbox,
  identify: AgentParts["identify"],
  model = configuredModel(core.config.env),
): AgentParts {
  recordTurns(core);
  const closing = new AbortController();
  core.onClose(() => closing.abort());
  return {
    settings: core.config.settings.agent,
    model,
    offline: toolbox.offline,
    localTools: toolbox.local,
    catalogue: toolbox.catalogue,
    selector: toolbox.selector,
    pipeline: toolbox.pipeline,
    log: core.log,
    closed: closing.signal,
    systemPrompt,
    identify,
    onTurn: (record) => core.events.emit("turn", record),
  };
}

export async function openAgent(core: Core, toolbox: Toolbox, model?: ChatModel): Promise<Agent> {
  const threads = threadStore(core.database);
  const identify: AgentParts["identify"] = async (run) => {
    const known = knownCaller(run);
    if (known) return known;
    // A script ran the graph itself. Its thread needs an owner too, for retention and erasure.
    const user = await callerOf(core, run.context?.as);
    await threads.ensure(String(run.executionInfo?.threadId), user.id);
    return user;
  };
  const endpoints = model && (await endpointsOf(model));
  const parts = agentParts(core, toolbox, identify, endpoints && (async () => endpoints));
  const { saver, close } = await openCheckpoints(core.database);
  core.onClose(close);
  const graph = buildGraph(parts, saver);
  const conversations = createConversations(graph, threads);
  core.onClose(conversations.close);
  const leased = leasedGraph(graph, async (threadId, context) => {
    const user = await callerOf(core, context?.as);
    return leaseThread(threads, await threads.ensure(threadId, user.id), user);
  });
  return { graph: leased, checkpointer: saver, threads, conversations };
}
