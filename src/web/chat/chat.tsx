import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";
import { SUGGESTIONS } from "../capabilities.js";
import { request, type RequestError, SESSION, useSession } from "../lib/http.js";
import { Notice, Problem, Skeleton } from "../ui/states.js";
import "./chat.css";
import { Composer } from "./composer.js";
import { Confirmations } from "./confirmation.js";
import { FactAnnouncer } from "./results.js";
import { TurnView } from "./turn-view.js";
import { useConversation } from "./use-conversation.js";

const PROBE_MS = 2000;

export function Chat({ threadId }: { threadId: string | null }): ReactNode {
  const [draft, setDraft] = useState("");
  // Starting afresh reads the conversation again, and joins an answer that is still coming.
  const [attempt, setAttempt] = useState(0);
  const reload = (): void => setAttempt((count) => count + 1);
  return <OpenChat key={attempt} {...{ threadId, draft, setDraft, reload }} />;
}

interface OpenChatProps {
  threadId: string | null;
  draft: string;
  setDraft(change: string | ((draft: string) => string)): void;
  reload(): void;
}

function OpenChat({ threadId, draft, setDraft, reload }: OpenChatProps): ReactNode {
  const [, navigate] = useLocation();
  const input = useRef<HTMLTextAreaElement>(null);
  const conversation = useConversation({
    threadId,
    onThreadId: (id) => navigate(`/chat/${id}`),
    onUnsent: (text) => setDraft((typed) => [text, typed].filter(Boolean).join("\n")),
  });
  const { turns, pending, state, error } = conversation;
  const { follow, ...scroller } = useFollow(threadId);
  const fresh = turns.length === 0 && state !== "loading" && !(threadId && error);

  // On a phone, focus would bring up the keyboard over the answer.
  const focusInput = (): unknown => matchMedia("(hover: hover)").matches && input.current?.focus();
  useEffect(() => void focusInput(), [threadId]);

  function thenFollow<Input>(act: (input: Input) => void): (input: Input) => void {
    return (given) => {
      act(given);
      follow();
      focusInput();
    };
  }

  return (
    <div className="chat">
      <title>hrdesk</title>
      <div className="transcript" {...scroller}>
        <div className="stack">
          {fresh ? (
            <Welcome onAsk={thenFollow(conversation.send)} />
          ) : (
            <h1 className="unseen">Conversation</h1>
          )}
          {state === "loading" && <Skeleton rows={4} />}
          <div
            className="stack turns"
            role="log"
            aria-label="Messages"
            aria-busy={state === "answering"}
          >
            {turns.map((turn, at) => (
              // The server gives each question a new id, so only its place stays the same.
              <TurnView
                key={`${threadId}/${at}`}
                turn={turn}
                latest={at === turns.length - 1 ? conversation : undefined}
              />
            ))}
            <Confirmations
              key={pending.map(({ id }) => id).join()}
              pending={pending}
              onDecided={thenFollow(conversation.decide)}
            />
          </div>
        </div>
      </div>
      <FactAnnouncer
        turn={state === "answering" ? turns.at(-1) : undefined}
        facts={conversation.facts}
      />
      <div className="chat-foot">
        {error && <Trouble error={error} reload={reload} />}
        <Composer
          ref={input}
          draft={draft}
          ready={state === "idle" || state === "stopped"}
          answering={state === "answering"}
          onDraft={setDraft}
          onSend={thenFollow(conversation.send)}
          onStop={conversation.stop}
        />
        <small>HR cannot read your chats. You approve every change.</small>
      </div>
    </div>
  );
}

function Trouble({ error, reload }: { error: RequestError; reload(): void }): ReactNode {
  if (error.status === undefined) return <Reconnecting onBack={reload} />;
  if (error.status !== 404) return <Problem error={error} retry={reload} />;
  const restart = (
    <Link href="/" className="button small">
      New chat
    </Link>
  );
  return (
    <Notice tone="bad" action={restart}>
      This conversation does not exist, or is not yours.
    </Notice>
  );
}

function Reconnecting({ onBack }: { onBack(): void }): ReactNode {
  useEffect(() => {
    const probe = setInterval(() => request(SESSION).then(onBack, () => {}), PROBE_MS);
    return () => clearInterval(probe);
  }, []);
  return <Notice tone="warn">The connection was lost. Reconnecting…</Notice>;
}

function Welcome({ onAsk }: { onAsk(question: string): void }): ReactNode {
  const { user } = useSession();
  return (
    <div className="welcome">
      <h1>
        <span className="accent">Hello, {user.name}.</span> What can I help with?
      </h1>
      <ul className="suggestions" aria-label="Suggested questions">
        {SUGGESTIONS.map(({ icon: Icon, question }) => (
          <li key={question}>
            <button type="button" className="card" onClick={() => onAsk(question)}>
              <Icon className="accent" /> {question}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

const MARGIN_PX = 16;
/** How much of an answer is brought into view, from under a tall card. */
const OPENING_PX = 128;

type Follow = ComponentProps<"div"> & { follow(): void };

/**
 * Scrolls with the latest turn as it grows, but past its start only to show where its words begin,
 * and leaves off once the reader takes over. All but `follow` goes on the element that scrolls.
 */
function useFollow(threadId: string | null): Follow {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useEffect(() => {
    const scroller = ref.current!;
    following.current = true;
    const observer = new ResizeObserver(() => {
      const latest = [...scroller.querySelectorAll<HTMLElement>(".turn, .confirmation")].at(-1);
      if (!following.current) return;
      const words = [...(latest?.querySelectorAll<HTMLElement>(":scope > .prose") ?? [])].at(-1);
      const opening = words ? words.offsetTop + Math.min(words.offsetHeight, OPENING_PX) : 0;
      scroller.scrollTop = Math.max(
        (latest?.offsetTop ?? 0) - MARGIN_PX,
        opening + MARGIN_PX - scroller.clientHeight,
      );
    });
    observer.observe(scroller.firstElementChild!);
    return () => observer.disconnect();
  }, [threadId]);

  const release = (): void => void (following.current = false);
  return {
    ref,
    onWheel: release,
    onPointerDown: release,
    onKeyDown: release,
    follow: () => void (following.current = true),
  };
}
