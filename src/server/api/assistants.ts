import { getInputTypeSchema, getStateTypeSchema } from "@langchain/langgraph/zod/schema";
import { Hono } from "hono";
import { z } from "zod";
import type { AgentGraph } from "../../agent/graph.js";
import { AgentContext, AgentInput, AgentState } from "../../agent/state.js";
import type { Fields } from "../../common/json.js";
import { bodyOf, checked, Refusal } from "../refusals.js";
import { ASSISTANT_ID, GRAPH_ID } from "./wire.js";

const search = z.object({ graph_id: z.string().nullish(), offset: z.int().min(0).nullish() });
const depth = z.union([z.stringbool(), z.coerce.number().int()]).optional();

export function checkAssistant(id: string): void {
  if (id !== GRAPH_ID && id !== ASSISTANT_ID) {
    throw new Refusal(404, `There is no such assistant. Use "${GRAPH_ID}".`);
  }
}

/** The one assistant, read-only. Mounted at /assistants. */
export function assistantRoutes(graph: AgentGraph): Hono {
  const since = new Date();
  const assistant = {
    assistant_id: ASSISTANT_ID,
    graph_id: GRAPH_ID,
    name: GRAPH_ID,
    version: 1,
    config: {},
    context: {},
    metadata: { created_by: "system" },
    created_at: since,
    updated_at: since,
  };
  const matching = ({ graph_id, offset }: z.output<typeof search>): object[] =>
    (graph_id ?? GRAPH_ID) === GRAPH_ID && !offset ? [assistant] : [];

  return new Hono()
    .post("/search", async (c) => c.json(matching(await bodyOf(c, search))))
    .post("/count", async (c) => c.json(matching(await bodyOf(c, search)).length))
    .get("/:id/*", (c, next) => {
      checkAssistant(c.req.param("id"));
      return next();
    })
    .get("/:id", (c) => c.json(assistant))
    .get("/:id/graph", async (c) => {
      const xray = checked(depth, c.req.query("xray"));
      return c.json((await graph.getGraphAsync({ xray })).toJSON());
    })
    .get("/:id/subgraphs/:namespace?", async (c) => {
      const found: Fields = {};
      for await (const [name, subgraph] of graph.getSubgraphsAsync(c.req.param("namespace"))) {
        const state = getStateTypeSchema(subgraph);
        found[name] = { state, input: getInputTypeSchema(subgraph), output: state };
      }
      return c.json(found);
    })
    .get("/:id/schemas", (c) =>
      c.json({
        graph_id: GRAPH_ID,
        input_schema: AgentInput.getInputJsonSchema(),
        output_schema: AgentState.getJsonSchema(),
        state_schema: AgentState.getJsonSchema(),
        context_schema: z.toJSONSchema(AgentContext),
      }),
    );
}
