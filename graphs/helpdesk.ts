import type { AgentGraph } from "../src/agent/graph.js";
import { hosted } from "../src/server/hosted/index.js";

/** The server calls this on every request. The graph is built once. */
export const graph = async (): Promise<AgentGraph> => (await hosted()).graph;
