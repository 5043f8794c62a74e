import { randomUUID } from "node:crypto";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { StreamMode } from "@langchain/langgraph";
import type { RunInput } from "../agent/conversations.js";
import type { AgentGraph } from "../agent/graph.js";
import { type Decision, decisionSchema, type Decisions, refuse } from "../agent/interrupts.js";
import { fromLangChainTool } from "../agent/langchain-tool.js";
import { toEvents, type Turn, type TurnEvent } from "../agent/turn.js";
import { drain } from "../common/async.js";
import { misspelling } from "../common/errors.js";
import { type Fields, isRecord } from "../common/json.js";
import type { ToolFailure, ToolResult, ToolSuccess } from "../pipeline/result.js";
import type { Caller, Tool } from "../pipeline/tool.js";
import { type Agent, type AgentOptions, openAgent } from "./agent.js";
import { closedSignal, type Host } from "./host.js";
import { openToolbox, type Toolbox, type ToolboxOptions } from "./toolbox.js";

export interface ClientOptions extends AgentOptions, Omit<ToolboxOptions, "tools"> {
  tools?: readonly (Tool | StructuredToolInterface)[] | undefined;
}

export interface CallerOptions {
  /** The user's id, which is trusted. */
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
  /**
   * By pending id. Any left out is declined. `answer` replies to a pending call that has a `schema`.
   * `edit` gives a write new arguments, with which it is checked and waits for confirmation again.
   */
  decisions: Record<
    string,
    "approve" | "reject" | { answer: unknown } | { edit: Fields } | Decision
  >;
}

/** `Outputs` types the results of `callTool`, by tool name. */
export interface ToolAgent<Outputs = unknown> {
  readonly graph: AgentGraph;
  ask(message: string, options?: AskOptions): Promise<Turn>;
  resume(options: ResumeOptions): Promise<Turn>;
  stream(message: string, options?: AskOptions): AsyncGenerator<TurnEvent, Turn>;
  streamResume(options: ResumeOptions): AsyncGenerator<TurnEvent, Turn>;
  /** The whole pipeline, with no model and no confirmation. */
  callTool<Name extends string>(
    name: Name,
    args?: unknown,
    options?: CallerOptions,
  ): Promise<Name extends keyof Outputs ? (Outputs[Name] & ToolSuccess) | ToolFailure : ToolResult>;
  /** Best first. */
  searchTools(
    query: string,
    options?: { as?: string; limit?: number },
  ): Promise<{ name: string; description: string }[]>;
  close(): Promise<void>;
}

const QUIET: StreamMode[] = ["values"];
const LIVE: StreamMode[] = ["values", "messages", "custom"];

/** What a script holds: the agent on `host`, which it closes. */
export async function openClient<Outputs>(
  host: Host,
  options: ClientOptions,
): Promise<ToolAgent<Outputs>> {
  const closed = closedSignal(host);
  function callerOf(options: CallerOptions): Promise<Caller> {
    if (closed.aborted) refuse("This agent has been closed.");
    const slip = misspelling(options, ["threadId", "requestId"]);
    return slip ? refuse(slip) : host.subject().callerOf(options.as);
  }
  const { toolbox, graph, conversations } = await openParts(host, options).catch((error: unknown) =>
    host.close().then(() => Promise.reject(error)),
  );

  async function* run(
    input: () => RunInput,
    streamMode: StreamMode[],
    options: AskOptions = {},
  ): AsyncGenerator<TurnEvent, Turn> {
    const { threadId = randomUUID(), requestId, signal } = options;
    const user = await callerOf(options);
    const request = { user, threadId, input: input(), streamMode, requestId, signal };
    return yield* toEvents(threadId, await conversations.start(request));
  }

  return {
    graph,
    ask: (message, options) => drain(run(() => ({ message }), QUIET, options)),
    resume: (options) => drain(run(() => toInput(options), QUIET, options)),
    stream: (message, options) => run(() => ({ message }), LIVE, options),
    streamResume: (options) => run(() => toInput(options), LIVE, options),
    async callTool(name, args = {}, options = {}) {
      const { requestId, signal } = options;
      return toolbox.callTool(name, args, {
        user: await callerOf(options),
        requestId,
        signal,
      }) as never;
    },
    async searchTools(query, { as, limit = 5 } = {}) {
      const permitted = await toolbox.catalogue.toolsFor(await callerOf({ as }));
      const found = await toolbox.selector.search(permitted, query, limit);
      return found.map(({ name, description }) => ({ name, description }));
    },
    close: host.close,
  };
}

async function openParts(
  host: Host,
  options: ClientOptions,
): Promise<Agent & { toolbox: Toolbox }> {
  const tools = options.tools?.map((tool) => ("invoke" in tool ? fromLangChainTool(tool) : tool));
  const toolbox = openToolbox(host, { ...options, tools });
  return { ...(await openAgent(host, toolbox, options)), toolbox };
}

function toInput({ decisions }: ResumeOptions): RunInput {
  const entries = Object.entries(decisions ?? {}).map(([id, given]) => [id, toDecision(given)]);
  return { decisions: Object.fromEntries(entries) };
}

function toDecision(given: unknown): Decisions[string] {
  if (given === "approve" || given === "reject") return { type: given };
  const { answer, edit } = isRecord(given) ? given : {};
  if (isRecord(edit)) return { type: "edit", editedAction: { args: edit } };
  if (answer !== undefined) return { type: "answer", answer };
  // LangChain's own shape.
  const { data } = decisionSchema.safeParse(given);
  return data ?? refuse('A decision is "approve", "reject", { edit: { … } } or { answer: … }.');
}
