// The `messages` mode of the runs that hrdesk begins itself. LangGraph's own is a callback handler,
// and with any handler LangChain traces every step and token, which costs a sixth of a turn.
import type { AIMessageChunk, BaseMessage } from "@langchain/core/messages";
import type { StreamMode } from "@langchain/langgraph";
import type { ReplyListener } from "../models/callbacks.js";
import { KnownContext } from "./deps.js";
import type { Run } from "./state.js";

type Chunk = [StreamMode, unknown];
/** By the node that made each. */
type Updates = Record<string, { messages?: unknown } | undefined>;

class Relayed {
  constructor(
    readonly message: AIMessageChunk,
    readonly metadata: Run["metadata"],
  ) {}
}

/** A reply travels on the `custom` stream, which keeps it in order with the run's other chunks. */
export class RelayingContext extends KnownContext implements ReplyListener {
  onReply(message: AIMessageChunk, run: Run): void {
    run.writer?.(new Relayed(message, run.metadata));
  }
}

/** What the graph must stream for `withMessages` to give `modes`. */
export function relayedModes(modes: readonly StreamMode[]): StreamMode[] {
  return modes.flatMap((mode) => (mode === "messages" ? ["custom", "updates"] : mode));
}

/** A reply comes in its pieces, and any other message whole when its node has finished. */
export async function* withMessages(
  chunks: AsyncIterable<unknown>,
  modes: readonly StreamMode[],
): AsyncGenerator<Chunk> {
  const streamed = new Set<string | undefined>();
  for await (const [mode, chunk] of chunks as AsyncIterable<Chunk>) {
    if (chunk instanceof Relayed) {
      streamed.add(chunk.message.id);
      yield ["messages", [chunk.message, chunk.metadata]];
      continue;
    }
    for (const [node, update] of mode === "updates" ? Object.entries(chunk as Updates) : []) {
      const added: BaseMessage[] = Array.isArray(update?.messages) ? update.messages : [];
      for (const message of added)
        if (!streamed.has(message.id)) yield ["messages", [message, { langgraph_node: node }]];
    }
    if (modes.includes(mode)) yield [mode, chunk];
  }
}
