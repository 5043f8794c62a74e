import type { Message } from "@langchain/langgraph-sdk";
import { Client } from "@langchain/langgraph-sdk/client";
import { useStream } from "@langchain/langgraph-sdk/react";
import { StreamError } from "@langchain/langgraph-sdk/ui";
import { useRef, useState } from "react";
import { useSWRConfig } from "swr";
import type { ToolEvent } from "../../agent/events.js";
import type { Decision, Interruption, Pending } from "../../agent/interrupts.js";
import { isFact } from "../../agent/is-fact.js";
import { parseJson } from "../../common/json.js";
import { newId, refusalIn, RequestError, signedFetch, UNREACHABLE } from "../lib/http.js";
import { toTurns, type Turn } from "./turns.js";

export const HISTORY = "conversations";

export const client = new Client({
  apiUrl: location.origin,
  apiKey: null,
  // A failure is shown at once, and the page itself tries again.
  callerOptions: { fetch: signedFetch, maxRetries: 0 },
});

/** Words what the client throws: a refusal, a run that failed, or a connection that did. */
export function toRequestError(error: unknown): RequestError {
  const { status, text = "" } = error as { status?: number; text?: string };
  if (status) return new RequestError(refusalIn(parseJson(text)), status);
  if (error instanceof StreamError)
    return new RequestError("This answer could not be finished. Please ask again.", 500);
  return new RequestError(UNREACHABLE);
}

const TITLE_LETTERS = 80;

type Values = { messages: Message[] };

interface ConversationOptions {
  threadId: string | null;
  onThreadId(id: string): void;
  /** A message did not reach the server, and goes back to its writer. */
  onUnsent(text: string): void;
}

export interface Conversation {
  turns: Turn[];
  pending: Pending[];
  /** What a running tool last said of its work. */
  progress: string | undefined;
  /** The latest turn's results in words, by call id. The thread does not keep these. */
  facts: ReadonlyMap<string, string>;
  state: "loading" | "answering" | "stopped" | "idle";
  error: RequestError | undefined;
  send(text: string): void;
  decide(decisions: Record<string, Decision>): void;
  stop(): void;
}

export function useConversation(options: ConversationOptions): Conversation {
  const { threadId } = options;
  const { mutate } = useSWRConfig();
  const [progress, setProgress] = useState<string>();
  const [facts, setFacts] = useState<Conversation["facts"]>(new Map());
  const [stoppedIn, setStoppedIn] = useState<string | null>();
  const [unsent, setUnsent] = useState<string[]>([]);
  const shown = useRef<Message[]>([]);

  const stream = useStream<Values, { InterruptType: Interruption; CustomEventType: ToolEvent }>({
    client,
    assistantId: "helpdesk",
    threadId,
    onThreadId: options.onThreadId,
    reconnectOnMount: true,
    onCreated: () => void mutate((key) => Array.isArray(key) && key[0] === HISTORY),
    onCustomEvent(event) {
      setProgress(event.type === "progress" ? event.message : undefined);
      if (event.type === "tool_result" && isFact(event))
        setFacts((known) => new Map(known).set(event.id, event.text));
    },
    // The server keeps no half of an answer, but what has been read stays in view.
    onStop: ({ mutate }) => mutate({ messages: shown.current }),
    onError(error, run) {
      // A run that the server no longer knows would be joined again at every visit.
      if (run && toRequestError(error).status === 404)
        sessionStorage.removeItem(`lg:stream:${run.thread_id}`);
    },
  });
  shown.current = stream.messages;
  const interrupts = stream.isLoading ? [] : stream.interrupts.filter(({ value }) => value);

  function send(text: string): void {
    const message: Message = { id: newId(), type: "human", content: text };
    setStoppedIn(undefined);
    setFacts(new Map());
    setProgress(undefined);
    void stream.submit(
      { messages: [message] },
      {
        metadata: threadId ? undefined : { title: [...text].slice(0, TITLE_LETTERS).join("") },
        optimisticValues: ({ messages = [] }) => ({ messages: [...messages, message] }),
        onError(_error, run) {
          if (run) return;
          setUnsent((ids) => [...ids, message.id ?? ""]);
          options.onUnsent(text);
        },
      },
    );
  }

  /** Each answer names its interrupt, so a card that is out of date cannot approve a newer one. */
  function decide(decisions: Record<string, Decision>): void {
    const answers = interrupts.map(({ id, value }) => [
      id,
      { decisions: value?.actionRequests.map((call) => decisions[call.id]) },
    ]);
    setProgress(undefined);
    void stream.submit(null, { command: { resume: Object.fromEntries(answers) } });
  }

  const atRest = stoppedIn === threadId ? "stopped" : "idle";
  return {
    turns: toTurns(stream.messages).filter(({ id }) => !unsent.includes(id)),
    pending: interrupts.flatMap(({ value }) => value?.actionRequests ?? []),
    progress,
    facts,
    state: stream.isThreadLoading ? "loading" : stream.isLoading ? "answering" : atRest,
    error: stream.error ? toRequestError(stream.error) : undefined,
    send,
    decide,
    stop() {
      setStoppedIn(threadId);
      void stream.stop();
    },
  };
}
