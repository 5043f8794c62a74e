import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isScripted } from "./answer.js";
import type { Need, Outcome } from "./needs.js";

export interface Equipment {
  system: string;
  /** hrdesk's own tools. */
  tools: { name: string; description: string; parameters: object; write: boolean }[];
}

/** What an agent needs to serve one asker. */
export interface Setup extends Equipment {
  as: string;
  url: string;
  env: Record<string, string>;
  needs: Need[];
}

export type Shown = Outcome & { text: string };

/** Streams one turn, and tells of each piece of the answer and each result that is put in words. */
export type Ask = (
  question: string,
  thread: string,
  on: { token(): void; result(shown: Shown): void },
) => Promise<void>;

/** A peer's tools return a stored result at no cost. */
function storedResult(needs: Need[], name: string, args: unknown): object {
  return needs.find((need) => need.tool === name && isDeepStrictEqual(need.args ?? {}, args))!
    .result;
}

/** Any other failure is an answer, such as that there is no payslip for a month. */
const FAULTS = ["internal", "timeout", "unavailable", "rate_limited"];

async function hrdesk({ as, url, env }: Setup): Promise<Ask> {
  const { createHelpdesk } = await import(new URL("../../dist/lib/index.js", import.meta.url).href);
  const desk = await createHelpdesk({
    env: { ...env, HRDESK_MODEL: "openai:scripted", OPENAI_BASE_URL: url },
  });
  return async (question, threadId, on) => {
    for await (const event of desk.stream(question, { threadId, as })) {
      if (event.type === "token") on.token();
      if (event.type === "tool_result" && FAULTS.includes(event.result.code))
        throw new Error(event.result.error);
      if (event.type === "tool_result" && event.text && !event.guess) on.result(event);
      if (event.type === "restart") throw new Error(`hrdesk restarted its answer to: ${question}`);
      if (event.type === "done" && event.turn.offline)
        throw new Error(`hrdesk fell back to the offline model for: ${question}`);
      if (event.type === "done" && !isScripted(event.turn.answer))
        throw new Error(`hrdesk changed the model's answer to: ${event.turn.answer}`);
    }
  };
}

const langchain =
  (middleware: boolean) =>
  async ({ url, env, system, tools, needs }: Setup): Promise<Ask> => {
    const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");
    const { stockAgent } = await import("../support/stock-agent.js");
    const { tool } = await import("langchain");
    const checkpointer = SqliteSaver.fromConnString(join(env.HRDESK_HOME, "threads.sqlite"));
    checkpointer.db.pragma("synchronous = NORMAL");
    const agent = stockAgent({
      url,
      checkpointer,
      middleware,
      systemPrompt: system,
      writes: tools.filter(({ write }) => write).map(({ name }) => name),
      tools: tools.map(({ name, description, parameters }) =>
        tool((args) => JSON.stringify(storedResult(needs, name, args)), {
          name,
          description,
          schema: parameters,
        }),
      ),
    });
    return async (content, thread_id, on) => {
      const config = { configurable: { thread_id }, streamMode: "messages" as const };
      for await (const [message] of await agent.stream(
        { messages: [{ role: "user", content }] },
        config,
      )) {
        if (message.type === "ai" && message.text) on.token();
      }
    };
  };

async function vercel({ url, system, tools: specs, needs }: Setup): Promise<Ask> {
  const { jsonSchema, stepCountIs, streamText, tool } = await import("ai");
  const { createOpenAI } = await import("@ai-sdk/openai");
  const model = createOpenAI({ baseURL: url, apiKey: "test" }).chat("scripted");
  const tools = Object.fromEntries(
    specs.map(({ name, description, parameters }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema(parameters),
        execute: (args) => storedResult(needs, name, args),
      }),
    ]),
  );
  const threads = new Map();
  return async (content, thread, on) => {
    const messages = [...(threads.get(thread) ?? []), { role: "user", content }];
    const run = streamText({ model, system, tools, messages, stopWhen: stepCountIs(12) });
    for await (const _ of run.textStream) on.token();
    threads.set(thread, [...messages, ...(await run.response).messages]);
  };
}

async function openaiAgents({ url, system, tools: specs, needs }: Setup): Promise<Ask> {
  const { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } =
    await import("@openai/agents");
  setTracingDisabled(true);
  const runner = new Runner({
    modelProvider: new OpenAIProvider({ baseURL: url, apiKey: "test", useResponses: false }),
    tracingDisabled: true,
  });
  const tools = specs.map(({ name, description, parameters }) =>
    tool({
      name,
      description,
      parameters,
      strict: false,
      execute: (args) => storedResult(needs, name, args),
    }),
  );
  const agent = new Agent({
    name: "helpdesk",
    model: "scripted",
    instructions: system,
    tools,
    needs,
  });
  const threads = new Map();
  return async (content, thread, on) => {
    const run = await runner.run(
      agent,
      [...(threads.get(thread) ?? []), { role: "user", content }],
      { stream: true },
    );
    for await (const _ of run.toTextStream()) on.token();
    await run.completed;
    threads.set(thread, run.history);
  };
}

export const AGENTS = {
  hrdesk,
  "createAgent with middleware": langchain(true),
  "createAgent, bare": langchain(false),
  "Vercel AI SDK": vercel,
  "OpenAI Agents JS": openaiAgents,
};
