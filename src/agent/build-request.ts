import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { callsOf, marksOf } from "../models/messages.js";
import type { Offered } from "../models/portable-schema.js";
import { toSchema } from "../pipeline/schema.js";
import type { Caller, Tool } from "../pipeline/tool.js";
import type { Delegate } from "../search/strategies.js";
import { withhold } from "./confidential.js";
import type { Deps } from "./deps.js";
import { repairHistory } from "./history.js";
import type { PlannedCall, TurnState } from "./state.js";

/** Where a turn stands when the model is called. `callModel` updates `turn`. */
export interface TurnContext {
  user: Caller;
  /** The tools that this user may call. */
  tools: readonly Tool[];
  /** Every tool, whoever may call it. */
  catalogue: readonly Tool[];
  messages: readonly BaseMessage[];
  plan: readonly PlannedCall[];
  turn: TurnState;
  /** The call that a sub-agent is working on. Its words are not shown. */
  delegation: PlannedCall | undefined;
}

/** What a provider is shown: the main agent's view of the thread, or a sub-agent's. */
export interface ModelRequest {
  system: string;
  history: BaseMessage[];
  /** All of the thread that a provider may read, sub-agents' work included. */
  thread: readonly BaseMessage[];
  /** Why its last reply was stopped. It is sent once, and not kept. */
  advice?: BaseMessage;
  tools: readonly Offered[];
  delegates: readonly Delegate[];
}

const SUB_AGENT =
  "Another assistant handed you the task below. Do it with your tools, then report every fact and id that it will need.";

const taskInput = z.object({
  task: z
    .string()
    .describe("The whole task. The specialist sees nothing else of this conversation."),
});

export async function buildRequest(
  { selector, systemPrompt }: Deps,
  { user, tools, catalogue, messages, turn, delegation }: TurnContext,
): Promise<ModelRequest> {
  // The offline model knows every tool already, and reads the thread itself.
  if (turn.offline && !delegation)
    return { system: "", history: [], thread: [], tools: [], delegates: [] };
  // Selection gets no more than the model, as it may send text to an embeddings endpoint.
  const thread = withhold(messages, catalogue);
  const history = historyOf(thread, delegation);
  const { tools: selected, delegates = [] } = await selector.select(
    tools,
    delegation ? thread : history,
  );
  if (delegation) {
    const theirs = delegates.find(({ name }) => name === delegation.name)?.tools ?? [];
    const system = `${systemPrompt(user)}\n\n${SUB_AGENT}`;
    return { system, history, thread, tools: theirs, delegates: [] };
  }
  const schema = toSchema(taskInput);
  const specialists = delegates.map(({ name, description }) => ({ name, description, schema }));
  return {
    system: systemPrompt(user),
    history,
    thread,
    tools: [...selected, ...specialists],
    delegates,
  };
}

/** The main agent's part of the thread, or a sub-agent's task and its work on it. */
export function historyOf(
  messages: readonly BaseMessage[],
  delegation: TurnContext["delegation"],
): BaseMessage[] {
  const own = messages.filter(
    (message) => message.type === "tool" || marksOf(message).delegation === delegation?.id,
  );
  if (!delegation) return repairHistory(own);
  const { args = {} } = messages.flatMap(callsOf).find(({ id }) => id === delegation.id) ?? {};
  const words = typeof args.task === "string" ? args.task : JSON.stringify(args);
  return repairHistory([new HumanMessage(words), ...own]);
}
