import type { Interrupt } from "@langchain/langgraph";
import type { Fields } from "../common/json.js";
import {
  callsOf,
  currentTurn,
  marksOf,
  resultOf,
  resultsById,
  textOf,
} from "../models/messages.js";
import type { ToolResult } from "../pipeline/result.js";
import type { ToolEvent } from "./events.js";
import { type Pending, pendingIn } from "./interrupts.js";
import type { State, Usage } from "./state.js";

export interface Turn {
  threadId: string;
  /** Markdown. It may be empty while something is pending. */
  answer: string;
  pending: Pending[];
  /** Every call made for this message that has its result, before a confirmation and after it. */
  calls: { name: string; args: Fields; result: ToolResult }[];
  usage: Usage;
  /** The offline model answered. */
  offline: boolean;
  /** How many of the model's replies were stopped for a figure or a claim that had no source. */
  stopped: number;
}

export type TurnEvent =
  | { type: "token"; text: string }
  /** The tokens so far were not the answer, which starts afresh. */
  | { type: "restart" }
  | ToolEvent
  | { type: "done"; turn: Turn };

export function toTurn(threadId: string, state: State, interrupts: readonly Interrupt[]): Turn {
  const messages = currentTurn(state.messages);
  const results = resultsById(messages);
  const calls = messages.flatMap(callsOf).flatMap(({ id = "", name, args }) => {
    const message = results.get(id);
    return message ? [{ name, args, result: resultOf(message) }] : [];
  });
  const last = messages.findLast(
    (message) => message.type === "ai" && !marksOf(message).delegation,
  );
  return {
    threadId,
    answer: last?.text ?? "",
    pending: pendingIn(interrupts),
    calls,
    usage: state.turn?.usage ?? { modelCalls: 0, inputTokens: 0, outputTokens: 0 },
    offline: Boolean(state.turn?.offline),
    stopped: state.turn?.stopped ?? 0,
  };
}

/** Turns the graph's `values`, `messages` and `custom` streams into one stream of events. */
export async function* toEvents(
  threadId: string,
  chunks: AsyncIterable<[string, unknown]>,
): AsyncGenerator<TurnEvent, Turn> {
  let state: State | undefined;
  let speaking: string | undefined;
  const interrupts: Interrupt[] = [];
  for await (const [mode, chunk] of chunks) {
    if (mode === "custom") yield chunk as ToolEvent;
    if (mode === "values") {
      const values = chunk as Partial<State> & { __interrupt__?: Interrupt[] };
      interrupts.push(...(values.__interrupt__ ?? []));
      if (values.messages) state = values as State;
    }
    if (mode !== "messages") continue;
    const [message] = chunk as State["messages"];
    if (message?.type !== "ai" || marksOf(message).delegation) continue;
    if (speaking && speaking !== message.id) {
      speaking = undefined;
      yield { type: "restart" };
    }
    const text = textOf(message);
    if (!text) continue;
    speaking = message.id;
    yield { type: "token", text };
  }
  if (!state) throw new Error("The run ended without a state.");
  const turn = toTurn(threadId, state, interrupts);
  yield { type: "done", turn };
  return turn;
}
