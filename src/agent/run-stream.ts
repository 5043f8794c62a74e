import { EventEmitter, on } from "node:events";
import type { StreamMode } from "@langchain/langgraph";

/** The graph's `[mode, chunk]` pairs. */
export type RunStream = AsyncGenerator<[StreamMode, unknown]>;

/**
 * Reads a run to its end whether or not anyone listens, so that `afterwards` always happens.
 * A reader who leaves early calls `stop`, and waits for the run to end.
 */
export function pump(
  chunks: AsyncIterable<unknown>,
  stop: () => void,
  afterwards: () => Promise<void>,
): { stream: RunStream; ended: Promise<unknown> } {
  const queue = new EventEmitter();
  const queued = on(queue, "chunk", { close: ["end"] });
  let running = true;

  async function read(): Promise<void> {
    try {
      for await (const chunk of chunks) queue.emit("chunk", chunk);
    } finally {
      running = false;
      queue.emit("end");
      await afterwards();
    }
  }
  const reading = read();
  const ended = reading.catch(() => {});

  async function* stream(): RunStream {
    try {
      for await (const [chunk] of queued) yield chunk as [StreamMode, unknown];
      await reading;
    } finally {
      if (running) stop();
      await ended;
    }
  }
  return { stream: stream(), ended };
}
