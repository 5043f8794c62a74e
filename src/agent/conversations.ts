import { randomUUID } from "node:crypto";
import { HumanMessage } from "@langchain/core/messages";
import { Command, type StreamMode } from "@langchain/langgraph";
import { HelpdeskError } from "../common/errors.js";
import { toSchema } from "../pipeline/schema.js";
import type { Caller } from "../pipeline/tool.js";
import type { AgentGraph } from "./graph.js";
import type { Decision, Pending } from "./interrupts.js";
import { knownContext } from "./known-run.js";
import { leaseThread, type Threads } from "./lease.js";
import { pump, type RunStream } from "./run-stream.js";
import { pendingIn } from "./turn.js";

export const MAX_MESSAGE_CHARACTERS = 20_000;
const ID = /^[^\p{Cc}]{1,200}$/u;

/** By the pending call's id. Any left out is declined. */
type Decisions = Readonly<Record<string, Decision>>;

export type RunInput = { message: string } | { decisions: Decisions };

export interface RunRequest {
  user: Caller;
  threadId: string;
  input: RunInput;
  streamMode: StreamMode[];
  requestId?: string | undefined;
  runId?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface Conversations {
  /** Refuses, before anything runs, another's thread, a busy one and a decision on nothing. */
  start(request: RunRequest): Promise<RunStream>;
  /** Stops every run, and waits until each has been saved. */
  close(): Promise<void>;
}

export function createConversations(graph: AgentGraph, threads: Threads): Conversations {
  const running = new Map<() => void, Promise<unknown>>();

  async function commandFor(threadId: string, decisions: Decisions): Promise<Command> {
    const { tasks } = await graph.getState({ configurable: { thread_id: threadId } });
    const interrupts = tasks.flatMap((task) => task.interrupts);
    await checkDecisions(pendingIn(interrupts), decisions);
    // Each interrupt is answered by its own id: a bare value would answer them all alike.
    const answers = interrupts.map((interrupt) => [
      interrupt.id,
      { decisions: pendingIn([interrupt]).map(({ id }) => decisions[id] ?? { type: "reject" }) },
    ]);
    return new Command({ resume: Object.fromEntries(answers) });
  }

  return {
    async start({ user, threadId, input, streamMode, requestId, runId, signal }) {
      checkRequest(threadId, requestId, input);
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
        const graphInput =
          "message" in input
            ? { messages: [new HumanMessage({ id: randomUUID(), content: input.message })] }
            : await commandFor(threadId, input.decisions);
        const chunks = await graph.stream(graphInput as Parameters<AgentGraph["stream"]>[0], {
          context: knownContext({ user, signal: stopping.signal }, requestId),
          streamMode,
          runId,
          configurable: { thread_id: threadId },
          // One checkpoint a run. After a crash it is the ledger that knows which writes were done.
          durability: "exit",
        });

        const { stream, ended } = pump(chunks, stop, release);
        running.set(
          stop,
          ended.then(() => running.delete(stop)),
        );
        return stream;
      } catch (error) {
        await release();
        throw error;
      }
    },
    async close() {
      for (const stop of running.keys()) stop();
      await Promise.all(running.values());
    },
  };
}

function refuse(message: string): never {
  throw new HelpdeskError("invalid_input", message);
}

function checkRequest(threadId: string, requestId: string | undefined, input: RunInput): void {
  if (!ID.test(threadId) || !ID.test(requestId ?? "none"))
    refuse("An id must be 1 to 200 printable characters.");
  if (!("message" in input)) return;
  if (typeof input.message !== "string" || input.message.trim() === "")
    refuse("The message is empty.");
  if (input.message.length > MAX_MESSAGE_CHARACTERS)
    refuse(`A message may be ${MAX_MESSAGE_CHARACTERS} characters long.`);
  if (input.message.includes("\0")) refuse("The message holds a NUL character.");
}

async function checkDecisions(pending: readonly Pending[], decisions: Decisions): Promise<void> {
  const ids = pending.map(({ id }) => id);
  if (ids.length === 0) refuse("Nothing is pending in this conversation.");
  const named = Object.keys(decisions);
  if (named.length === 0 || named.some((id) => !ids.includes(id)))
    refuse(`The decisions must name pending calls: ${ids.join(", ")}.`);
  for (const { id, schema } of pending) {
    const decision = decisions[id];
    if (!schema || decision?.type !== "approve") continue;
    const checked = await toSchema(schema).validate(decision.content ?? {});
    if (!checked.valid)
      refuse(
        `The answer does not fit: ${checked.problems.map(({ path, rule }) => `${path.join(".")} ${rule}`.trim()).join("; ")}`,
      );
  }
}
