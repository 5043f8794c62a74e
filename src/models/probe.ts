import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { drain } from "../runtime/drain.js";
import { toSchema } from "../runtime/schema.js";
import { readReply } from "./reply.js";
import { streamModel } from "./request.js";

/** Whether a model really returns a tool call. It is sent no company data. Throws `ProviderError`. */
export async function probeModel(model: BaseChatModel, timeoutMs: number): Promise<boolean> {
  const tool = {
    name: "get_opening_hours",
    description: "Gives an office's opening hours.",
    schema: toSchema(z.object({ city: z.string() })),
  };
  const chunks = streamModel({
    model,
    messages: [new HumanMessage("Use your tool to look up the opening hours of the Paris office.")],
    tools: [tool],
    signal: undefined,
    firstChunkMs: timeoutMs,
    nextChunkMs: timeoutMs,
  });
  const { calls } = await drain(
    readReply(chunks, { toolNames: new Set([tool.name]), isTaken: () => false }),
  );
  return calls.some(({ defect }) => !defect);
}
