import { randomUUID } from "node:crypto";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { StreamMode } from "@langchain/langgraph";
import type { RunInput } from "../agent/conversations.js";
import type { HelpdeskGraph } from "../agent/graph.js";
import { type Decision, decisionSchema } from "../agent/interrupts.js";
import { fromLangChainTool } from "../agent/langchain-tool.js";
import { toEvents, type Turn, type TurnEvent } from "../agent/turn.js";
import { drain } from "../common/async.js";
import { HelpdeskError } from "../common/errors.js";
import type { McpServers } from "../mcp/settings.js";
import type { ChatModel } from "../models/endpoints.js";
import type { Fields, ToolResult } from "../pipeline/result.js";
import type { Tool } from "../pipeline/tool.js";
import { openAgent } from "./agent.js";
import { callerOf } from "./callers.js";
import { type ConfigOptions, loadConfig } from "./config.js";
import { type Core, openCore } from "./core.js";
import { openToolbox } from "./toolbox.js";

export interface HelpdeskOptions extends ConfigOptions {
  tools?: readonly (Tool | StructuredToolInterface)[];
  mcpServers?: McpServers;
  /** In place of HRDESK_MODEL. */
  model?: ChatModel;
}

export interface CallerOptions {
  /** An employee id, which is trusted. On the demo company it defaults to E1042. */
  as?: string | undefined;
  /** One per user action. Repeats of a write under one id happen once. */
  requestId?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface AskOptions extends CallerOptions {
  /** A new id starts a thread. */
  threadId?: string | undefined;
}

export interface ResumeOptions extends Omit<CallerOptions, "requestId"> {
  threadId: string;
  /** By pending id. Any left out is declined. `answer` replies to a pending call that has a `schema`. */
  decisions: Record<string, "approve" | "reject" | { answer: Fields }>;
}

export interface Helpdesk {
  /** The demo company is being served. */
  readonly demo: boolean;
  readonly graph: HelpdeskGraph;
  ask(message: string, options?: AskOptions): Promise<Turn>;
  resume(options: ResumeOptions): Promise<Turn>;
  stream(message: string, options?: AskOptions): AsyncGenerator<TurnEvent, Turn>;
  streamResume(options: ResumeOptions): AsyncGenerator<TurnEvent, Turn>;
  /** The whole pipeline, with no model and no confirmation. */
  callTool(name: string, args?: unknown, options?: CallerOptions): Promise<ToolResult>;
  /** Best first. */
  searchTools(
    query: string,
    options?: { as?: string; limit?: number },
  ): Promise<{ name: string; description: string }[]>;
  close(): Promise<void>;
}

const QUIET: StreamMode[] = ["values"];
const LIVE: StreamMode[] = ["values", "messages", "custom"];

export async function createHelpdesk(options: HelpdeskOptions = {}): Promise<Helpdesk> {
  const core = await openCore(loadConfig(options));
  try {
    return await openHelpdesk(core, options);
  } catch (error) {
    await core.close();
    throw error;
  }
}

export async function openHelpdesk(core: Core, options: HelpdeskOptions = {}): Promise<Helpdesk> {
  const tools = options.tools?.map((tool) => ("invoke" in tool ? fromLangChainTool(tool) : tool));
  const toolbox = openToolbox(core, { tools, mcpServers: options.mcpServers });
  const { graph, conversations } = await openAgent(core, toolbox, options.model);

  async function* run(
    input: () => RunInput,
    streamMode: StreamMode[],
    { as, threadId = randomUUID(), requestId, signal }: AskOptions = {},
  ): AsyncGenerator<TurnEvent, Turn> {
    const user = await callerOf(core, as);
    const chunks = await conversations.start({
      user,
      threadId,
      input: input(),
      streamMode,
      requestId,
      signal,
    });
    return yield* toEvents(threadId, chunks);
  }

  return {
    demo: core.demo,
    graph,
    ask: (message, options) => drain(run(() => ({ message }), QUIET, options)),
    resume: (options) => drain(run(() => toInput(options), QUIET, options)),
    stream: (message, options) => run(() => ({ message }), LIVE, options),
    streamResume: (options) => run(() => toInput(options), LIVE, options),
    async callTool(name, args = {}, { as, requestId, signal } = {}) {
      return toolbox.callTool(name, args, { user: await callerOf(core, as), requestId, signal });
    },
    async searchTools(query, { as, limit = 5 } = {}) {
      const permitted = await toolbox.catalogue.toolsFor(await callerOf(core, as));
      const found = await toolbox.selector.search(permitted, query, limit);
      return found.map(({ name, description }) => ({ name, description }));
    },
    close: () => core.close(),
  };
}

function toInput({ decisions }: ResumeOptions): RunInput {
  const entries = Object.entries(decisions ?? {}).map(([id, given]): [string, Decision] => {
    if (given === "approve" || given === "reject") return [id, { type: given }];
    const answered = decisionSchema.safeParse({ type: "approve", content: given?.answer ?? null });
    if (answered.success) return [id, answered.data];
    throw new HelpdeskError(
      "invalid_input",
      'A decision is "approve", "reject" or { answer: { … } }.',
    );
  });
  return { decisions: Object.fromEntries(entries) };
}
