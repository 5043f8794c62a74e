import { HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { drain } from "../common/async.js";
import type { Endpoint } from "../models/endpoints.js";
import { ProviderError } from "../models/provider-error.js";
import { readReply } from "../models/reply.js";
import { streamModel } from "../models/request.js";
import { toSchema } from "../pipeline/schema.js";
import { agentSettings } from "./deps.js";
import { withRetries } from "./retries.js";

/** In the next size down, the built-in tools and a reply leave no room for a result. */
const SMALLEST_CONTEXT = 8192;

/**
 * Whether a model really returns a tool call, when asked as the agent asks. It is sent no company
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
  const scope = { toolNames: new Set([tool.name]), isTaken: () => false };
  const closing = new AbortController();
  const { reply, dialect } = await withRetries(
    endpoints,
    {
      system: "You answer questions about offices.",
      history: [
        new HumanMessage("Use your tool to look up the opening hours of the Paris office."),
      ],
      tools: [tool],
      settings: agentSettings.parse({ modelTimeoutMs }),
      signal: undefined,
      closed: closing.signal,
    },
    async (request) => ({ ...request, reply: await drain(readReply(streamModel(request), scope)) }),
  ).finally(() => closing.abort());
  if ((dialect.contextTokens ?? Infinity) < SMALLEST_CONTEXT)
    throw new ProviderError("small_context");
  return reply.calls.some(({ defect }) => !defect);
}
