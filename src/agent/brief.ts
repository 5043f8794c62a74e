import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Offered } from "../models/request.js";
import { toSchema } from "../runtime/schema.js";
import type { Delegate } from "../selection/selector.js";
import { marksOf } from "./messages.js";
import type { AgentParts } from "./parts.js";
import { repairHistory } from "./repair-history.js";
import type { Scene } from "./scene.js";

/** What one model call is shown: the main agent's view of the thread, or a sub-agent's. */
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
  { selector, systemPrompt }: AgentParts,
  { messages, audience: { user, tools }, delegation, turn }: Scene,
): Promise<Brief> {
  const own = messages.filter(
    (message) => message.type === "tool" || marksOf(message).delegation === delegation?.id,
  );
  if (!delegation) {
    const history = repairHistory(own);
    // The offline model knows every tool already.
    if (turn.offline) return { system: "", history, tools: [], delegates: [] };
    const { tools: selected, delegates = [] } = await selector.select(tools, history);
    const schema = toSchema(taskInput);
    const specialists = delegates.map(({ name, description }) => ({ name, description, schema }));
    return { system: systemPrompt(user), history, tools: [...selected, ...specialists], delegates };
  }
  const { delegates = [] } = await selector.select(tools, messages);
  const { task } = delegation.args;
  const history = repairHistory([
    new HumanMessage(typeof task === "string" ? task : JSON.stringify(delegation.args)),
    ...own,
  ]);
  const theirs = delegates.find(({ name }) => name === delegation.name)?.tools ?? [];
  return { system: `${systemPrompt(user)}\n\n${SUB_AGENT}`, history, tools: theirs, delegates: [] };
}
