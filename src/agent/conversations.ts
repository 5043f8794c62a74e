import { randomUUID } from "node:crypto";
import { HumanMessage } from "@langchain/core/messages";
import { Command, type Interrupt, type StreamMode } from "@langchain/langgraph";
import { HelpdeskError } from "../runtime/errors.js";
import type { Threads } from "../runtime/threads.js";
import type { Caller } from "../runtime/tool.js";
import type { HelpdeskGraph } from "./graph.js";
import type { Decision } from "./interrupts.js";
import type { Run } from "./state.js";
import { pendingIn } from "./turn.js";

export const MAX_MESSAGE_CHARACTERS = 20_000;
const ID = /^[^\p{Cc}]{1,200}$/u;

export type RunInput =
  | { message: string }
  /** By the pending call's id, where any left out is declined, or one for each in order. */
  | { decisions: Readonly<Record<string, Decision>> | readonly Decision[] };

export interface RunRequest {
  user: Caller;
  threadId: string;
  input: RunInput;
  streamMode: StreamMode[];
  requestId?: string | undefined;
  runId?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** The graph's `[mode, chunk]` pairs. The thread is held until they have been read to their end. */
export type RunStream = AsyncGenerator<[StreamMode, unknown]>;

export interface Conversations {
  /** Refuses, before anything runs, another's thread, a busy one and a decision on nothing. */
  start(request: RunRequest): Promise<RunStream>;
}

const knownCallers = new WeakMap<object, Caller>();

/** The caller of a run that `start` began. No client can forge it, as it goes by object identity. */
export function knownCaller({ context }: Run): Caller | undefined {
  return context && knownCallers.get(context);
}

export function createConversations(graph: HelpdeskGraph, threads: Threads): Conversations {
  async function commandFor(
    threadId: string,
    decisions: Extract<RunInput, { decisions: unknown }>["decisions"],
  ): Promise<Command> {
    const { tasks } = await graph.getState({ configurable: { thread_id: threadId } });
    return new Command({
      resume: matchDecisions(
        tasks.flatMap((task) => task.interrupts),
        decisions,
      ),
    });
  }

  return {
    async start({ user, threadId, input, streamMode, requestId, runId, signal }) {
      checkRequest(threadId, requestId, input);
      const thread = await ("message" in input
        ? threads.ensure(threadId, user.id)
        : threads.find(threadId));
      if (!thread) throw new HelpdeskError("not_found", "There is no such conversation.");
      if (thread.ownerId !== user.id) {
        throw new HelpdeskError(
          "forbidden",
          "This conversation belongs to someone else. Start a new one.",
        );
      }
      const lease = await threads.lease(threadId);
      if (!lease)
        throw new HelpdeskError(
          "busy",
          "This conversation is busy with another message. Send yours again when it has answered.",
        );

      const context = { as: user.id, requestId };
      knownCallers.set(context, user);
      const abandoned = new AbortController();
      try {
        const graphInput =
          "message" in input
            ? {
                messages: [new HumanMessage({ id: randomUUID(), content: input.message })],
              }
            : await commandFor(threadId, input.decisions);
        const chunks = await graph.stream(graphInput as Parameters<HelpdeskGraph["stream"]>[0], {
          context,
          streamMode,
          runId,
          configurable: { thread_id: threadId },
          signal: AbortSignal.any([lease.signal, abandoned.signal, ...(signal ? [signal] : [])]),
          // One checkpoint a run. After a crash it is the ledger that knows which writes were done.
          durability: "exit",
        });
        return holding(
          chunks as AsyncIterableIterator<[StreamMode, unknown]>,
          abandoned,
          lease.release,
        );
      } catch (error) {
        await lease.release();
        throw error;
      }
    },
  };
}

/** A reader who leaves early stops the run, and the thread is freed only once that has ended. */
async function* holding(
  chunks: AsyncIterator<[StreamMode, unknown]>,
  abandoned: AbortController,
  release: () => Promise<void>,
): RunStream {
  let ended = false;
  try {
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) yield next.value;
    ended = true;
  } finally {
    if (!ended) abandoned.abort();
    while (!ended)
      ended = await chunks.next().then(
        ({ done }) => done === true,
        () => true,
      );
    await release();
  }
}

function checkRequest(threadId: string, requestId: string | undefined, input: RunInput): void {
  const refuse = (message: string): never => {
    throw new HelpdeskError("invalid_input", message);
  };
  if (!ID.test(threadId) || !ID.test(requestId ?? "none"))
    refuse("An id must be 1 to 200 printable characters.");
  if (!("message" in input)) return;
  if (typeof input.message !== "string" || input.message.trim() === "")
    refuse("The message is empty.");
  if (input.message.length > MAX_MESSAGE_CHARACTERS)
    refuse(`A message may be ${MAX_MESSAGE_CHARACTERS} characters long.`);
  if (input.message.includes("\0")) refuse("The message holds a NUL character.");
}

/** Answers each interrupt by its own id: a bare value would answer them all alike. */
function matchDecisions(
  interrupts: readonly Interrupt[],
  decisions: Extract<RunInput, { decisions: unknown }>["decisions"],
): Record<string, unknown> {
  const ids = pendingIn(interrupts).map(({ id }) => id);
  if (ids.length === 0)
    throw new HelpdeskError("invalid_input", "Nothing is pending in this conversation.");
  const inOrder = Array.isArray(decisions);
  const byId = new Map<string | undefined, Decision>(
    inOrder ? decisions.map((decision, at) => [ids[at], decision]) : Object.entries(decisions),
  );
  if (
    byId.size === 0 ||
    (inOrder && decisions.length !== ids.length) ||
    [...byId.keys()].some((id) => !ids.includes(id ?? ""))
  ) {
    throw new HelpdeskError(
      "invalid_input",
      `The decisions must name pending calls: ${ids.join(", ")}.`,
    );
  }
  return Object.fromEntries(
    interrupts.map((interrupt) => [
      interrupt.id,
      { decisions: pendingIn([interrupt]).map(({ id }) => byId.get(id) ?? { type: "reject" }) },
    ]),
  );
}
