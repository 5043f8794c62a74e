import { type BaseCheckpointSaver, END, type Send, START, StateGraph } from "@langchain/langgraph";
import { agentNode } from "./agent-node.js";
import { confirmNode } from "./confirm-node.js";
import type { Deps } from "./deps.js";
import { nextWave, openCalls } from "./plan.js";
import { prefetchNode } from "./prefetch-node.js";
import { AgentContext, AgentInput, AgentState, type State } from "./state.js";
import { PipelineToolNode, sendToTools } from "./tools-node.js";

// The agent's own limits on steps and calls end a turn long before this does.
const RECURSION_LIMIT = 2000;

// oxlint-disable-next-line typescript/explicit-function-return-type -- LangGraph infers it from the nodes
export function buildGraph(deps: Deps, checkpointer?: BaseCheckpointSaver) {
  /** Sends the next open calls to the tools, a write by way of its confirmation. */
  function dispatch<Idle extends string>(
    whenIdle: Idle,
  ): (state: State) => Send[] | "confirm" | Idle {
    return (state) => {
      const wave = nextWave(openCalls(state.plan, state.messages), deps.settings.sequential);
      const [first] = wave;
      if (!first || first.kind === "delegate") return whenIdle;
      if (first.kind === "write" && !first.approved) return "confirm";
      return wave.map((call) => sendToTools(call, state));
    };
  }

  return new StateGraph({ state: AgentState, input: AgentInput, context: AgentContext })
    .addNode("prefetch", prefetchNode(deps))
    .addNode("agent", agentNode(deps))
    .addNode("confirm", confirmNode(deps))
    .addNode("tools", new PipelineToolNode(deps))
    .addEdge(START, "prefetch")
    .addConditionalEdges("prefetch", dispatch("agent"), ["tools", "agent"])
    .addConditionalEdges("agent", dispatch(END), ["tools", "confirm", END])
    .addConditionalEdges("confirm", dispatch("agent"), ["tools", "agent"])
    .addEdge("tools", "agent")
    .compile({ name: deps.name, checkpointer })
    .withConfig({ recursionLimit: RECURSION_LIMIT });
}

export type AgentGraph = ReturnType<typeof buildGraph>;
