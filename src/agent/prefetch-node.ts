import { randomUUID } from "node:crypto";
import { messagesStateReducer, Overwrite } from "@langchain/langgraph";
import { marksOf } from "../models/messages.js";
import { freshCallId } from "../models/reply.js";
import type { Audience } from "../offline/domain.js";
import { type Deps, knownOf, ownerOf } from "./deps.js";
import { callingMessage, closeUnfinished } from "./plan.js";
import { newTurn, type PlannedCall, type Run, type State, type Update } from "./state.js";

/** Opens a turn, and plans the reads that its question clearly needs so that one model call can answer. */
export function prefetchNode(deps: Deps): (state: State, run: Run) => Promise<Update> {
  return async (given, run) => {
    const state = knownOf(run)?.nested ? restored(given, run) : given;
    const user = await ownerOf(deps, state, run);
    const tools = await deps.catalogue.toolsFor(user);
    const { results, notices } = await closeUnfinished(deps, state, user, run);
    const question = state.messages.findLast((message) => message.type === "human");
    // A parent that replays a checkpoint starts this turn afresh, and its writes must not happen again.
    const replayable =
      knownOf(run)?.nested && question?.id && `${run.executionInfo?.threadId}:${question.id}`;
    const audience = { user, tools };
    const offer = await deps.offline.offerFor(question?.text ?? "", audience);
    const plan = deps.model && deps.settings.prefetch ? await predict(deps, state, audience) : [];
    const added = plan.length > 0 ? [...results, callingMessage(plan, tools)] : results;
    return {
      owner: user.id,
      plan,
      messages:
        state.messages === given.messages
          ? added
          : new Overwrite(messagesStateReducer(state.messages, added)),
      turn: {
        ...newTurn(run.context?.requestId ?? (replayable || randomUUID()), !deps.model),
        notices,
        offers: offer ? [offer.name] : [],
        confidential: offer?.sensitivity === "confidential",
      },
    };
  };
}

/** A parent graph hands over only messages, and none of a turn that did not finish. This puts back the rest. */
function restored(state: State, run: Run): State {
  const { messages } = state;
  const { abandoned } = knownOf(run)?.nested ?? {};
  const replayed = abandoned?.messages.some(({ id }) => id === messages.at(-1)?.id);
  if (abandoned?.plan.length && !replayed)
    return { ...abandoned, messages: messagesStateReducer(abandoned.messages, messages) };
  return { ...state, owner: messages.map(marksOf).find(({ owner }) => owner)?.owner };
}

async function predict(
  { offline }: Deps,
  { messages }: State,
  audience: Audience,
): Promise<PlannedCall[]> {
  const predicted = await offline.predictReads(messages, audience);
  return (
    predicted
      .filter(({ name }) =>
        audience.tools.some((tool) => tool.name === name && tool.effect === "read"),
      )
      // A small model answers from the last result that it read, so the guesses go first.
      .sort((a, b) => Number(b.guess ?? false) - Number(a.guess ?? false))
      .map((call) => ({ ...call, id: freshCallId(), kind: "read" }))
  );
}
