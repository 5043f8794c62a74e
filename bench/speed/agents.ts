import { join } from "node:path";
import { isScripted } from "./answer.js";

export interface Setup {
  url: string;
  env: Record<string, string>;
  system: string;
  /** hrdesk's own tools. A peer's return a stored result at no cost. */
  tools: {
    name: string;
    description: string;
    parameters: object;
    write: boolean;
    result: object;
  }[];
}

/** Streams one turn. `onToken` is called for each piece of the answer. */
export type Ask = (question: string, thread: string, onToken: () => void) => Promise<void>;

async function hrdesk({ url, env }: Setup): Promise<Ask> {
  const { createHelpdesk } = await import(new URL("../../dist/lib/index.js", import.meta.url).href);
  const desk = await createHelpdesk({
    env: { ...env, HRDESK_MODEL: "openai:scripted", OPENAI_BASE_URL: url },
  });
  let turns = 0;
  const people = ["E1042", "E1043", "E2001", "E3001"];
  const owners = new Map<string, string>();
  return async (question, threadId, onToken) => {
    if (!owners.has(threadId)) owners.set(threadId, people[turns++ % people.length]);
    for await (const event of desk.stream(question, { threadId, as: owners.get(threadId) })) {
      if (event.type === "token") onToken();
      if (event.type === "tool_result" && !event.result.ok) throw new Error(event.result.error);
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
  async ({ url, env, system, tools }: Setup): Promise<Ask> => {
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
      tools: tools.map(({ name, description, parameters, result }) =>
        tool(() => JSON.stringify(result), { name, description, schema: parameters }),
      ),
    });
    return async (content, thread_id, onToken) => {
      const config = { configurable: { thread_id }, streamMode: "messages" as const };
      for await (const [message] of await agent.stream(
        { messages: [{ role: "user", content }] },
        config,
      )) {
        if (message.type === "ai" && message.text) onToken();
      }
    };
  };

async function vercel({ url, system, tools: specs }: Setup): Promise<Ask> {
  const { jsonSchema, stepCountIs, streamText, tool } = await import("ai");
  const { createOpenAI } = await import("@ai-sdk/openai");
  const model = createOpenAI({ baseURL: url, apiKey: "test" }).chat("scripted");
  const tools = Object.fromEntries(
    specs.map(({ name, description, parameters, result }) => [
      name,
      tool({ description, inputSchema: jsonSchema(parameters), execute: () => result }),
    ]),
  );
  const threads = new Map();
  return async (content, thread, onToken) => {
    const messages = [...(threads.get(thread) ?? []), { role: "user", content }];
    const run = streamText({ model, system, tools, messages, stopWhen: stepCountIs(12) });
    for await (const _ of run.textStream) onToken();
    threads.set(thread, [...messages, ...(await run.response).messages]);
  };
}

async function openaiAgents({ url, system, tools: specs }: Setup): Promise<Ask> {
  const { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } =
    await import("@openai/agents");
  setTracingDisabled(true);
  const runner = new Runner({
    modelProvider: new OpenAIProvider({ baseURL: url, apiKey: "test", useResponses: false }),
    tracingDisabled: true,
  });
  const tools = specs.map(({ name, description, parameters, result }) =>
    tool({ name, description, parameters, strict: false, execute: () => result }),
  );
  const agent = new Agent({ name: "helpdesk", model: "scripted", instructions: system, tools });
  const threads = new Map();
  return async (content, thread, onToken) => {
    const run = await runner.run(
      agent,
      [...(threads.get(thread) ?? []), { role: "user", content }],
      { stream: true },
    );
    for await (const _ of run.toTextStream()) onToken();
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
