import { randomUUID } from "node:crypto";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { Command, getConfig, type StreamMode } from "@langchain/langgraph";
import { begun } from "../common/async.js";
import { HelpdeskError } from "../common/errors.js";
import type { Caller } from "../pipeline/tool.js";
import { KnownContext } from "./deps.js";
import type { AgentGraph } from "./graph.js";
import { type Decisions, interruptsOf, refuse, resumeWith } from "./interrupts.js";
import { relayedModes, RelayingContext, withMessages } from "./relay.js";
import { leaseThread, pump, type RunStream, type Threads } from "./threads.js";

const MAX_MESSAGE_CHARACTERS = 20_000;
export const ID = /^\P{Cc}{1,200}$/u;

export type RunInput =
  { message: string; messageId?: string | undefined } | { decisions: Decisions };

export interface RunRequest {
  user: Caller;
  threadId: string;
  input: RunInput;
  streamMode: StreamMode[];
  requestId?: string | undefined;
  runId?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** The runs that hrdesk begins itself. */
export class Conversations {
  readonly #running = new Map<() => void, Promise<unknown>>();

  constructor(
    private readonly graph: AgentGraph,
    private readonly threads: Threads,
  ) {}

  /** Refuses, before anything runs, another's thread, a busy one and a decision on nothing. */
  async start(request: RunRequest): Promise<RunStream> {
    // Inside another graph's node, LangGraph would make this run a subgraph on that graph's checkpoints.
    if (getConfig()?.configurable?.checkpoint_ns)
      return AsyncLocalStorageProviderSingleton.runWithConfig({}, () => this.start(request));
    const { graph, threads } = this;
    const { user, threadId, input, streamMode, requestId, runId, signal } = request;
    for (const id of [threadId, requestId ?? "none"]) checkId(String(id));
    if ("message" in input) checkMessage(input.message);
    const thread = await ("message" in input
      ? threads.ensure(threadId, user.id)
      : threads.find(threadId));
    if (!thread) throw new HelpdeskError("not_found", "There is no such conversation.");
    const lease = await leaseThread(threads, thread, user);

    // Not AbortSignal.any, which on Node 20 keeps for good a signal that has a listener.
    const stopping = new AbortController();
    const causes = signal ? [lease.signal, signal] : [lease.signal];
    const stop = (): void => stopping.abort(causes.find(({ aborted }) => aborted)?.reason);
    for (const cause of causes) cause.addEventListener("abort", stop);
    if (causes.some(({ aborted }) => aborted)) stop();
    const release = (): Promise<void> => {
      for (const cause of causes) cause.removeEventListener("abort", stop);
      return lease.release();
    };
    try {
      stopping.signal.throwIfAborted();
      const { given, declined } = await graphInput(graph, threadId, input);
      const relays = streamMode.includes("messages");
      const known = { user, requestId, signal: stopping.signal, declined };
      // `stream` would pass each chunk through two more web streams, and race each step with a signal.
      const chunks = graph._streamIterator(given, {
        context: relays ? new RelayingContext(known) : new KnownContext(known),
        streamMode: relayedModes(streamMode),
        runId,
        configurable: { thread_id: threadId },
        // One checkpoint a run. After a crash it is the ledger that knows which writes were done.
        durability: "exit",
      });

      const started = await begun(relays ? withMessages(chunks, streamMode) : chunks);
      const { stream, ended } = pump(started, stop, release);
      const forgotten = ended.then(() => this.#running.delete(stop));
      this.#running.set(stop, forgotten);
      return stream;
    } catch (error) {
      await release();
      throw error;
    }
  }

  /** Stops every run, and waits until each has been saved. */
  async close(): Promise<void> {
    for (const stop of this.#running.keys()) stop();
    await Promise.all(this.#running.values());
  }
}

/**
 * What the graph is given for a request. A client's message id is kept, as a parent graph merges
 * messages by id, unless it would replace a message. The latest question sent again is no new turn:
 * its run goes on from where it stands.
 */
export async function graphInput(
  graph: AgentGraph,
  threadId: string,
  input: RunInput,
): Promise<{ given: Parameters<AgentGraph["stream"]>[0]; declined?: string[] }> {
  const config = { configurable: { thread_id: threadId } };
  if ("decisions" in input) {
    const interrupts = interruptsOf(await graph.getState(config));
    const { resume, declined } = await resumeWith(input.decisions, interrupts);
    return { given: new Command({ resume }), declined };
  }
  const { message: content, messageId: id } = input;
  const earlier: BaseMessage[] = (id && (await graph.getState(config)).values.messages) || [];
  const latest = earlier.findLast(({ type }) => type === "human");
  if (id && latest?.id === id && latest.text === content) return { given: null };
  const isFree = id && !id.startsWith("result-") && !earlier.some((each) => each.id === id);
  return { given: { messages: [new HumanMessage({ id: isFree ? id : randomUUID(), content })] } };
}

export function checkId(id: unknown): string {
  if (typeof id === "string" && ID.test(id)) return id;
  refuse("An id must be 1 to 200 printable characters.");
}

export function checkMessage(text: unknown): string {
  if (typeof text !== "string" || text.trim() === "") refuse("The message is empty.");
  if (text.length > MAX_MESSAGE_CHARACTERS)
    refuse(`A message may be ${MAX_MESSAGE_CHARACTERS} characters long.`);
  if (text.includes("\0")) refuse("The message holds a NUL character.");
  return text;
}
