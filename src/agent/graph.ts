import { Runnable } from "@langchain/core/runnables";
import { type BaseCheckpointSaver, END, type Send, START, StateGraph } from "@langchain/langgraph";
import { marksOf } from "../models/messages.js";
import { agentNode } from "./agent-node.js";
import { confirmNode } from "./confirm-node.js";
import type { Deps } from "./deps.js";
import { messageOf, nextWave, openCalls } from "./plan.js";
import { prefetchNode } from "./prefetch-node.js";
import {
  AgentInput,
  AgentState,
  contextSchema,
  type Run,
  type State,
  type Update,
} from "./state.js";
import { type Threads, guardRuns } from "./threads.js";
import { CatalogueToolNode, sendToTools } from "./tools-node.js";

// The agent's own limits on steps and calls end a turn long before this does.
const RECURSION_LIMIT = 2000;

/** Without `threads`, the server that runs the graph must see to who owns a thread and who holds it. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- LangGraph infers it from the nodes
export function buildGraph(deps: Deps, checkpointer?: BaseCheckpointSaver, threads?: Threads) {
  const graph = new StateGraph({ state: AgentState, input: AgentInput, context: contextSchema })
    .addNode("prefetch", prefetchNode(deps))
    // With delegation turned off, it still finishes a sub-agent's task that was paused before.
    .addNode("agent", agentNode(deps, deps.selector.delegating ? ["main"] : ["main", "sub"]))
    .addNode("confirm", confirmNode(deps))
    .addNode("tools", new CatalogueToolNode(deps))
    .addEdge(START, "prefetch")
    .addConditionalEdges("prefetch", new Edge(dispatch(deps, "agent")), ["tools", "agent"])
    // An edited write goes round by way of the agent, to be confirmed again.
    .addConditionalEdges("confirm", new Edge(dispatch(deps, "agent", "agent")), ["tools", "agent"])
    .addEdge("tools", "agent");
  const next = dispatch(deps, END);
  if (deps.selector.delegating) {
    graph
      .addNode("delegate", ...subAgent(deps))
      .addConditionalEdges(
        "agent",
        new Edge((state) => (isDelegated(state) ? "delegate" : next(state))),
        ["tools", "confirm", "delegate", END],
      )
      .addEdge("delegate", "agent");
  } else graph.addConditionalEdges("agent", new Edge(next), ["tools", "confirm", END]);
  const compiled = graph.compile({ name: deps.name, checkpointer });
  return guardRuns(compiled.withConfig({ recursionLimit: RECURSION_LIMIT }), deps, threads);
}

export type AgentGraph = ReturnType<typeof buildGraph>;

/**
 * The sub-agent's subgraph, as a node. It returns after each reply and each confirmation, and is
 * entered again. A parent sees nothing of a subgraph that has not returned, so a stop, a crash or a
 * new message would not find its writes, and could not say what became of them.
 */
// oxlint-disable-next-line typescript/explicit-function-return-type -- as above
function subAgent(deps: Deps) {
  const subgraph = new StateGraph({ state: AgentState, context: contextSchema })
    .addNode("agent", agentNode(deps, ["sub"]))
    .addNode("confirm", confirmNode(deps))
    .addNode("tools", new CatalogueToolNode(deps))
    .addConditionalEdges(START, new Edge(dispatch(deps, "agent")), ["tools", "confirm", "agent"])
    .addEdge("tools", "agent")
    .addEdge("agent", END)
    .addEdge("confirm", END)
    .compile({ name: "sub-agent" });
  async function node(state: State, run: Run): Promise<Update> {
    const { messages, plan, turn } = await subgraph.invoke(state, run);
    return { messages: messages.slice(state.messages.length), plan, turn };
  }
  return [node, { subgraphs: [subgraph] }] as [typeof node, { subgraphs: (typeof subgraph)[] }];
}

/** A conditional edge. A bare function would be run as a traced step, with a context of its own. */
class Edge<To> extends Runnable<State, To> {
  lc_namespace = ["hrdesk"];

  constructor(private readonly choose: (state: State) => To) {
    super();
  }

  async invoke(state: State): Promise<To> {
    return this.choose(state);
  }
}

/** Sends the next open calls to the tools, a write by way of its confirmation. */
function dispatch<Idle extends string>(
  deps: Deps,
  whenIdle: Idle,
  toConfirm: Idle | "confirm" = "confirm",
): (state: State) => Send[] | Idle | "confirm" {
  return (state) => {
    const wave = nextWave(openCalls(state.plan, state.messages), deps.settings.sequential);
    const [first] = wave;
    if (!first || first.kind === "delegate") return whenIdle;
    if (first.kind === "write" && !first.approved) return toConfirm;
    return wave.map((call) => sendToTools(call, state));
  };
}

/** Whether the next open call is a sub-agent's task, or was made for one. */
function isDelegated({ plan, messages }: State): boolean {
  const [next] = openCalls(plan, messages);
  const message = next && messageOf(next, messages);
  return next?.kind === "delegate" || Boolean(message && marksOf(message).delegation);
}
