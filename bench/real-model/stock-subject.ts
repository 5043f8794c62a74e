import type { Callbacks } from "@langchain/core/callbacks/manager";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import type { HITLRequest } from "langchain";
import { promptWriter } from "../../src/agent/prompt.js";
import type { Turn } from "../../src/agent/turn.js";
import type { Core } from "../../src/app/core.js";
import { openToolbox } from "../../src/app/toolbox.js";
import { once } from "../../src/common/async.js";
import { parseJson } from "../../src/common/json.js";
import type { Agent } from "../../src/evals/trial.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { HR_PROMPT } from "../../src/hr/prompt.js";
import { portableSchema } from "../../src/models/portable-schema.js";
import { failure, ToolError, type ToolResult } from "../../src/pipeline/result.js";
import { run } from "../../src/pipeline/steps/run.js";
import { type Caller, type Tool, toolContext } from "../../src/pipeline/tool.js";
import { stockAgent } from "../support/stock-agent.js";

/** What the stock middleware puts in place of an answer. */
const GAVE_UP = /^(Model call failed|Tool call limit)/;

/** createAgent on hrdesk's prompt, tool definitions and tool functions, with nothing else of hrdesk. */
export async function stockSubject(
  core: Core,
  { callbacks }: { callbacks: Callbacks },
): Promise<Agent> {
  const { env, settings } = core.config;
  let as: string | undefined;
  const open = once(async () => {
    const user = await callerOf(core, as);
    const { catalogue, selector } = openToolbox(core);
    const { tools } = await selector.select(await catalogue.toolsFor(user), []);
    return stockAgent({
      url: String(env.OPENAI_BASE_URL),
      model: {
        name: String(env.HRDESK_MODEL).replace("openai:", ""),
        timeoutMs: settings.agent.modelTimeoutMs,
      },
      tools: tools.map((ours) => plainTool(ours, user, core)),
      writes: tools.filter(({ effect }) => effect === "write").map(({ name }) => name),
      checkpointer: new MemorySaver(),
      systemPrompt: promptWriter(HR_PROMPT)(user),
    });
  });

  async function invoke(input: Command | { messages: string }, threadId = ""): Promise<Turn> {
    const agent = await open();
    const state = await agent.invoke(input as never, {
      configurable: { thread_id: threadId },
      callbacks,
    });
    return toTurn(threadId, state.messages, state.__interrupt__?.[0]?.value as HITLRequest);
  }

  return {
    ask(message, options) {
      as = options?.as;
      return invoke({ messages: message }, options?.threadId);
    },
    resume({ threadId, decisions }) {
      const resume = { decisions: Object.values(decisions).map((type) => ({ type })) };
      return invoke(new Command({ resume }), threadId);
    },
  };
}

/** A failure keeps its words and its hint, as a careful author of plain tools would have it. */
function plainTool(ours: Tool, user: Caller, { database }: Core) {
  async function call(input: unknown): Promise<ToolResult> {
    const checked = await ours.schema.validate(input);
    if (!checked.valid)
      return failure("invalid_arguments", JSON.stringify(checked.problems), "Correct this.");
    const work = () =>
      run({ tool: ours, input, args: checked.args, context: toolContext({ user }) });
    return (ours.transactional ? database.transaction(work) : work()).catch((error: unknown) => {
      if (error instanceof ToolError) return error.toResult();
      throw error;
    });
  }
  const { name, description, schema } = ours;
  return tool(async (input) => JSON.stringify(await call(input)), {
    name,
    description,
    schema: portableSchema(schema.json),
  });
}

function toTurn(threadId: string, thread: BaseMessage[], asked: HITLRequest | undefined): Turn {
  const messages = thread.slice(thread.findLastIndex(({ type }) => type === "human"));
  const replies = messages.filter((message) => AIMessage.isInstance(message));
  const results = messages.filter((message) => ToolMessage.isInstance(message));
  const answer = replies.at(-1)?.text ?? "";
  const tokens = (field: "input_tokens" | "output_tokens") =>
    replies.reduce((sum, reply) => sum + (reply.usage_metadata?.[field] ?? 0), 0);
  return {
    threadId,
    answer: GAVE_UP.test(answer) ? "" : answer,
    pending: (asked?.actionRequests ?? []).map(({ name, args }, index) => ({
      id: String(index),
      name,
      args,
      description: `${name} ${JSON.stringify(args)}`,
    })),
    calls: replies
      .flatMap((reply) => reply.tool_calls ?? [])
      .map(({ id, name, args }) => {
        const text = results.find((result) => result.tool_call_id === id)?.text ?? "";
        return {
          name,
          args,
          result: (parseJson(text) ?? failure("rejected", text, "")) as ToolResult,
        };
      }),
    usage: {
      modelCalls: replies.length,
      inputTokens: tokens("input_tokens"),
      outputTokens: tokens("output_tokens"),
    },
    offline: false,
    stopped: 0,
  };
}
