import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { Conversations } from "../agent/conversations.js";
import type { Deps } from "../agent/deps.js";
import { type AgentGraph, buildGraph } from "../agent/graph.js";
import { promptWriter, type SystemPrompt } from "../agent/prompt.js";
import type { Threads } from "../agent/threads.js";
import { openCheckpoints } from "../db/checkpoints.js";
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
    checkAnswers: host.subject().checkAnswers,
    model,
    offline: toolbox.offline,
    localTools: toolbox.local,
    catalogue: toolbox.catalogue,
    selector: toolbox.selector,

    pipeline: toolbox.pipeline,
    log: host.log,
    closed: closedSignal(host),
    systemPrompt: promptWriter(host.subject().prompt, systemPrompt, (name) =>
      toolbox.local.some((tool) => tool.name === name),
    ),
    identify,
    onTurn: (record) => host.events.emit("turn", record),
  };
}

export async function openAgent(
  host: Host,
  toolbox: Toolbox,
  options: AgentOptions = {},
): Promise<Agent> {
  // On a LangGraph server with sign-in, `context` is the client's to set, and this key is not.
  const identify: Deps["identify"] = ({ configurable, context }) =>
    host.subject().callerOf(configurable?.langgraph_auth_user?.identity ?? context?.as);
  const model = await sourceOf(host, options.model);
  const deps = agentDeps(host, toolbox, identify, model, options.systemPrompt);
  const checkpointer = options.checkpointer ?? (await ownCheckpointer(host));
  const own = threadStore(host.database);
  const threads = options.checkpointer ? adopting(own, checkpointer) : own;
  const graph = buildGraph(deps, checkpointer, threads).withConfig({
    callbacks: options.callbacks,
  });
  const conversations = new Conversations(graph, threads);
  host.onClose(() => conversations.close());
  return { graph, checkpointer, threads, conversations };
}

/** The user's checkpointer may hold threads that this database has not seen. Each keeps its owner. */
function adopting(threads: Threads, saver: BaseCheckpointSaver): Threads {
  const find: Threads["find"] = async (id) => {
    const known = await threads.find(id);
    const saved = known ? undefined : await saver.getTuple({ configurable: { thread_id: id } });
    const owner = saved?.checkpoint.channel_values.owner;
    return typeof owner === "string" ? threads.ensure(id, owner) : known;
  };
  return {
    ...threads,
    find,
    ensure: async (id, ...rest) => (await find(id)) ?? threads.ensure(id, ...rest),
  };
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
