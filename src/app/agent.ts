import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { type Conversations, createConversations } from "../agent/conversations.js";
import type { Deps } from "../agent/deps.js";
import { type AgentGraph, buildGraph } from "../agent/graph.js";
import { knownCaller } from "../agent/known-run.js";
import { leasedGraph, leaseThread, type Threads } from "../agent/lease.js";
import { promptWriter, type SystemPrompt } from "../agent/prompt.js";
import { openCheckpoints } from "../db/checkpoints/index.js";
import { threadStore } from "../db/threads.js";
import { type ChatModel, endpointsOf } from "../models/endpoints.js";
import { type ModelSource, providerFor } from "../models/providers.js";
import { closedSignal, type Environment, type Host } from "./host.js";
import type { Toolbox } from "./toolbox.js";

/** The graph on hrdesk's own checkpoints, with each thread owned by one person and run once at a time. */
export interface Agent {
  readonly graph: AgentGraph;
  readonly checkpointer: BaseCheckpointSaver;
  readonly threads: Threads;
  readonly conversations: Conversations;
}

export interface AgentOptions {
  /** A chat model, or a name such as "openai:gpt-5-mini". */
  model?: ChatModel | string | undefined;
  systemPrompt?: SystemPrompt | undefined;
  /** Keeps conversations in place of hrdesk's own database. */
  checkpointer?: BaseCheckpointSaver | undefined;
  /** LangChain callback handlers, for every run. */
  callbacks?: Callbacks | undefined;
}

export function configuredModel(
  env: Environment,
  name = env.HRDESK_MODEL,
): ModelSource | undefined {
  return providerFor({
    model: name || "offline",
    effort: env.HRDESK_REASONING_EFFORT || undefined,
    openaiApi: env.HRDESK_OPENAI_API || undefined,
    openaiKey: env.OPENAI_API_KEY || undefined,
    openaiUrl: env.OPENAI_BASE_URL || undefined,
    anthropicKey: env.ANTHROPIC_API_KEY || undefined,
    anthropicUrl: env.ANTHROPIC_BASE_URL || undefined,
  });
}

/** What `buildGraph` needs. A host that signs people in brings its own `identify`. */
export function agentDeps(
  host: Host,
  toolbox: Toolbox,
  identify: Deps["identify"],
  model: ModelSource | undefined,
  systemPrompt?: SystemPrompt,
): Deps {
  return {
    name: host.subject().name,
    settings: host.config.settings.agent,
    escalation: toolbox.escalation,
    model,
    offline: toolbox.offline,
    localTools: toolbox.local,
    catalogue: toolbox.catalogue,
    selector: toolbox.selector,
    pipeline: toolbox.pipeline,
    log: host.log,
    closed: closedSignal(host),
    systemPrompt: promptWriter(host.subject().prompt, systemPrompt),
    identify,
    onTurn: (record) => host.events.emit("turn", record),
  };
}

export async function openAgent(
  host: Host,
  toolbox: Toolbox,
  options: AgentOptions = {},
): Promise<Agent> {
  const threads = threadStore(host.database);
  const identify: Deps["identify"] = async (run) => {
    const known = knownCaller(run);
    if (known) return known;
    // A script ran the graph itself. Its thread needs an owner too, for retention and erasure.
    const user = await host.subject().callerOf(run.context?.as);
    await threads.ensure(String(run.executionInfo?.threadId), user.id);
    return user;
  };
  const model = await sourceOf(host, options.model);
  const saver = options.checkpointer ?? (await ownCheckpointer(host));
  const deps = agentDeps(host, toolbox, identify, model, options.systemPrompt);
  const graph = buildGraph(deps, saver).withConfig({ callbacks: options.callbacks });
  const conversations = createConversations(graph, threads);
  host.onClose(conversations.close);
  const leased = leasedGraph(graph, async (threadId, context) => {
    const user = await host.subject().callerOf(context?.as);
    return leaseThread(threads, await threads.ensure(threadId, user.id), user);
  });
  return { graph: leased, checkpointer: saver, threads, conversations };
}

async function sourceOf(
  host: Host,
  model: AgentOptions["model"],
): Promise<ModelSource | undefined> {
  if (model === undefined || typeof model === "string")
    return configuredModel(host.config.env, model);
  const endpoints = await endpointsOf(model);
  return async () => endpoints;
}

async function ownCheckpointer({ database, onClose }: Host): Promise<BaseCheckpointSaver> {
  const { saver, close } = await openCheckpoints(database);
  onClose(close);
  return saver;
}
