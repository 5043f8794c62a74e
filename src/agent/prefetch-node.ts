import { randomUUID } from "node:crypto";
import { AIMessage } from "@langchain/core/messages";
import type { Marks } from "../models/messages.js";
import { freshCallId } from "../models/reply.js";
import type { Audience } from "../offline/domain.js";
import type { Tool } from "../pipeline/tool.js";
import { confidentialMark } from "./confidential.js";
import { type Deps, ownerOf } from "./deps.js";
import { newTurn, type PlannedCall, type Run, type State, type Update } from "./state.js";
import { closeUnfinished } from "./unfinished.js";

/** Opens a turn, and plans the reads that its question clearly needs so that one model call can answer. */
export function prefetchNode(deps: Deps): (state: State, run: Run) => Promise<Update> {
  return async (state, run) => {
    const user = await ownerOf(deps, state, run);
    const tools = await deps.catalogue.toolsFor(user);
    const { results, notices } = await closeUnfinished(deps, state, user, run);
    const question = state.messages.findLast((message) => message.type === "human")?.text ?? "";
    const offers = tools.filter((tool) => tool.offer?.when(question));
    const plan =
      deps.model && deps.settings.prefetch ? await predict(deps, state, { user, tools }) : [];
    return {
      owner: user.id,
      plan,
      messages: plan.length > 0 ? [...results, callingMessage(plan, tools)] : results,
      turn: {
        ...newTurn(run.context?.requestId ?? randomUUID(), !deps.model),
        notices,
        offers: offers.map((tool) => tool.name),
        confidential: offers.some((tool) => tool.sensitivity === "confidential"),
      },
    };
  };
}

async function predict(
  { offline }: Deps,
  { messages }: State,
  audience: Audience,
): Promise<PlannedCall[]> {
  const predicted = await offline.predictReads(messages, audience);
  return predicted
    .filter(({ name }) =>
      audience.tools.some((tool) => tool.name === name && tool.effect === "read"),
    )
    .map(({ name, args }) => ({ id: freshCallId(), name, args, kind: "read" }));
}

function callingMessage(plan: readonly PlannedCall[], tools: readonly Tool[]): AIMessage {
  return new AIMessage({
    id: randomUUID(),
    content: "",
    tool_calls: plan.map(({ id, name, args }) => ({ type: "tool_call", id, name, args })),
    response_metadata: { prefetched: true, ...confidentialMark(plan, tools) } satisfies Marks,
  });
}
