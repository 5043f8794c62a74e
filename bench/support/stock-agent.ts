import type { StructuredToolInterface } from "@langchain/core/tools";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import {
  createAgent,
  humanInTheLoopMiddleware,
  toolCallLimitMiddleware,
  modelRetryMiddleware,
  toolErrorMiddleware,
  toolRetryMiddleware,
} from "langchain";

export interface StockOptions {
  url: string;
  tools: StructuredToolInterface[];
  /** These are confirmed and never retried. The rest are retried. */
  writes: string[];
  checkpointer: BaseCheckpointSaver;
  systemPrompt?: string;
  middleware?: boolean;
  /** A real model's name, and how long a reply may take. */
  model?: { name: string; timeoutMs: number };
}

/** LangChain's createAgent with the stock middleware that a careful user would give it. */
export function stockAgent({
  url,
  tools,
  writes,
  checkpointer,
  systemPrompt,
  middleware = true,
  model = { name: "scripted", timeoutMs: 2500 },
}: StockOptions) {
  const reads = tools.map(({ name }) => name).filter((name) => !writes.includes(name));
  return createAgent({
    model: new ChatOpenAI({
      model: model.name,
      apiKey: "test",
      configuration: { baseURL: url },
      maxRetries: 0,
      timeout: model.timeoutMs,
    }),
    tools,
    checkpointer,
    systemPrompt,
    middleware: !middleware
      ? []
      : [
          toolCallLimitMiddleware({ runLimit: 12, exitBehavior: "end" }),
          modelRetryMiddleware({ maxRetries: 2, initialDelayMs: 200 }),
          toolErrorMiddleware({
            onError: (error) =>
              /did not match expected schema/.test(String(error))
                ? String(error)
                : "The tool failed.",
          }),
          toolRetryMiddleware({
            tools: reads,
            maxRetries: 2,
            initialDelayMs: 100,
            onFailure: "error",
          }),
          humanInTheLoopMiddleware({
            interruptOn: Object.fromEntries(
              writes.map((name) => [name, { allowedDecisions: ["approve", "reject"] }]),
            ),
          }),
        ],
  }).withConfig({ recursionLimit: 500 });
}
