import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { callsOf, marksOf } from "../models/messages.js";
import type { Offered } from "../models/request.js";
import { toSchema } from "../pipeline/schema.js";
import type { Delegate } from "../search/selector.js";
import { withhold } from "./confidential.js";
import type { Deps } from "./deps.js";
import { repairHistory } from "./repair-history.js";
import type { Scene } from "./scene.js";

/** What a provider is shown: the main agent's view of the thread, or a sub-agent's. */
export interface Brief {
  system: string;
  history: BaseMessage[];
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

export async function briefFor(
  { selector, systemPrompt }: Deps,
  { messages, catalogue, audience: { user, tools }, delegation, turn }: Scene,
): Promise<Brief> {
  // The offline model knows every tool already, and reads the thread itself.
  if (turn.offline && !delegation) return { system: "", history: [], tools: [], delegates: [] };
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
    return { system, history, tools: theirs, delegates: [] };
  }
  const schema = toSchema(taskInput);
  const specialists = delegates.map(({ name, description }) => ({ name, description, schema }));
  return { system: systemPrompt(user), history, tools: [...selected, ...specialists], delegates };
}

/** The main agent's part of the thread, or a sub-agent's task and its work on it. */
export function historyOf(
  messages: readonly BaseMessage[],
  delegation: Scene["delegation"],
): BaseMessage[] {
  const own = messages.filter(
    (message) => message.type === "tool" || marksOf(message).delegation === delegation?.id,
  );
  if (!delegation) return repairHistory(own);
  const { args = {} } = messages.flatMap(callsOf).find(({ id }) => id === delegation.id) ?? {};
  const words = typeof args.task === "string" ? args.task : JSON.stringify(args);
  return repairHistory([new HumanMessage(words), ...own]);
}
