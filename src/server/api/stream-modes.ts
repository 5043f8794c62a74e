import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import type { StreamMode } from "@langchain/langgraph";
import { z } from "zod";
import type { Fields } from "../../common/json.js";
import type { RunEvent } from "./live-run.js";

const clientMode = z.enum(["values", "updates", "messages", "messages-tuple", "custom", "tools"]);

export type ClientMode = z.output<typeof clientMode>;

/** One mode or several, as LangGraph's API takes them. */
export const clientModes = z.preprocess((given) => [given ?? []].flat(), z.array(clientMode));

/** What the graph must stream for these. Its values are always wanted, as they end a `wait`. */
export function graphModes(modes: readonly ClientMode[]): StreamMode[] {
  const needed = modes.map((mode) => (mode === "messages-tuple" ? "messages" : mode));
  return [...new Set<StreamMode>(["values", ...needed])];
}

/**
 * Whether a client that asked for `modes` gets the event. With none named, it gets them all. Events
 * with no id stand in for a stream that is gone, so every client gets those.
 */
export function isWanted({ id, event }: RunEvent, modes: readonly ClientMode[]): boolean {
  if (modes.length === 0 || id === undefined || ["metadata", "error", "end"].includes(event))
    return true;
  const mode = event === "messages" ? "messages-tuple" : event.split("/")[0];
  return modes.some((wanted) => wanted === mode);
}

/** Passes one run's graph chunks on as the events of LangGraph's API. */
export function translator(
  modes: readonly ClientMode[],
  emit: (event: string, data: unknown) => void,
): (mode: StreamMode, chunk: unknown) => void {
  let values: Fields = {};
  let growing: AIMessageChunk | undefined;

  function onMessage([message, { langgraph_node, langgraph_step }]: [BaseMessage, Fields]): void {
    // The graph's own metadata is several times the size of a token's chunk.
    if (modes.includes("messages-tuple"))
      emit("messages", [message, { langgraph_node, langgraph_step }]);
    if (!modes.includes("messages")) return;
    if (!AIMessageChunk.isInstance(message)) return emit("messages/complete", [message]);
    growing = growing && growing.id === message.id ? growing.concat(message) : message;
    emit("messages/partial", [growing]);
  }

  function onValues(chunk: Fields): void {
    // An interrupt comes alone, and joins the values before it.
    const interrupts = [values.__interrupt__ ?? [], chunk.__interrupt__ ?? []].flat();
    const before = values.messages as BaseMessage[] | undefined;
    values = { ...values, ...chunk, ...(interrupts.length > 0 && { __interrupt__: interrupts }) };
    // A step that only planned is not worth sending the whole conversation again.
    const spoke = (values.messages as BaseMessage[] | undefined)?.at(-1) !== before?.at(-1);
    if (spoke || interrupts.length > 0) emit("values", values);
  }

  return (mode, chunk) => {
    if (mode === "messages") onMessage(chunk as [BaseMessage, Fields]);
    else if (mode === "values") onValues(chunk as Fields);
    else emit(mode, chunk);
  };
}
