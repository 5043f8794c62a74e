import { HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Endpoint } from "../models/endpoints.js";
import { streamModel } from "../models/provider-call.js";
import { ProviderError } from "../models/provider-error.js";
import { readReply } from "../models/reply.js";
import { toSchema } from "../pipeline/schema.js";
import { agentSettings } from "./deps.js";
import { withRetries } from "./retries.js";

/** In the next size down, the built-in tools and a reply leave no room for a result. */
const SMALLEST_CONTEXT = 8192;

/**
 * Whether a model really returns a tool call, when asked as the agent asks. It is sent nobody's
 * data. Throws `ProviderError`.
 */
export async function probeModel(
  endpoints: readonly Endpoint[],
  modelTimeoutMs: number,
): Promise<boolean> {
  const tool = {
    name: "get_opening_hours",
    description: "Gives an office's opening hours.",
    schema: toSchema(z.object({ city: z.string() })),
  };
  const history = [
    new HumanMessage("Use your tool to look up the opening hours of the Paris office."),
  ];
  const scope = { tools: [tool], messages: history };
  const closing = new AbortController();
  const { reply, dialect } = await withRetries(endpoints, {
    system: "You answer questions about offices.",
    history,
    tools: [tool],
    settings: agentSettings.parse({ modelTimeoutMs }),
    closed: closing.signal,
    attempt: async (call) => ({ ...call, reply: await readReply(streamModel(call), scope) }),
  }).finally(() => closing.abort());
  if ((dialect.contextTokens ?? Infinity) < SMALLEST_CONTEXT)
    throw new ProviderError("small_context");
  return reply.calls.some(({ defect }) => !defect);
}
