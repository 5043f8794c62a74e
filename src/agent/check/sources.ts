import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { once } from "../../common/async.js";
import { stringsIn } from "../../common/json.js";
import { Facts, type Source } from "../../figures/facts.js";
import type { Sources } from "../../figures/figure-check.js";
import { callsOf, currentTurn, marksOf, resultOf, textOf } from "../../models/messages.js";
import { perObject } from "../../pipeline/catalogue.js";
import type { Tool } from "../../pipeline/tool.js";
import { FIND_TOOLS } from "../../search/selector.js";

/** Sums and differences are taken within this many turns. Across more, any number would have a source. */
const WORKING_TURNS = 3;

/** The conversation as the model was shown it. */
export interface Shown {
  system: string;
  thread: readonly BaseMessage[];
  tools: readonly Tool[];
  today: string;
}

const factsOfText = perObject((message: BaseMessage) => Facts.inText(textOf(message)));

/** The results, the user's words and the prompt, likeliest first. Nothing that a model wrote is among them. */
export function sourcesIn({ system, thread, today }: Shown): Sources {
  const guesses = currentTurn(thread).flatMap((message) => marksOf(message).guesses ?? []);
  const [recent, guessed, older]: [Source[], Source[], Source[]] = [[], [], []];
  let turns = 0;
  for (const message of thread.toReversed()) {
    const into = turns < WORKING_TURNS ? recent : older;
    if (message.type === "human") {
      into.push({ facts: () => factsOfText(message), spoken: true });
      if (turns++ === 0) recent.push(...guessed);
    } else if (ToolMessage.isInstance(message) && message.name !== FIND_TOOLS) {
      const id = message.tool_call_id;
      const facts = once(() => factsOfResult(message, thread));
      (guesses.includes(id) ? guessed : into).push(turns === 0 ? { id, facts } : { facts });
    }
  }
  recent.push({ facts: once(() => Facts.inText(system)) });
  return { today, recent, older };
}

/** An error that repeats a model's own invention does not make it true, nor does a sum of one number. */
function factsOfResult(message: ToolMessage, thread: readonly BaseMessage[]): Facts {
  const result = resultOf(message);
  if (result.ok && typeof result.result !== "string") return Facts.inData(result);
  const call = thread.flatMap(callsOf).findLast(({ id }) => id === message.tool_call_id);
  const given = stringsIn(call?.args);
  if (result.ok)
    return Facts.inData(
      result,
      given.filter((text) => text === result.result),
    );
  const facts = Facts.inData(result, given);
  const [start, end] = given.filter((text) => /^\d{4}-\d\d-\d\d$/.test(text));
  if (start && end) facts.refused = { start, end };
  return facts;
}
