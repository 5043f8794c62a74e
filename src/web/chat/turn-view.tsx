import { ChevronRight, LoaderCircle, ThumbsDown, ThumbsUp } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import type { Rating } from "../../hr/insights/tables.js";
import { counted, sentence } from "../lib/format.js";
import { post } from "../lib/http.js";
import { useAction } from "../lib/tools.js";
import { useTalk } from "../shell/talk-to-a-person.js";
import { IconButton } from "../ui/layout.js";
import { Markdown } from "./markdown.js";
import { Facts, isPictured, ResultCards, ResultLinks, withCards } from "./results.js";
import { type Call, isEarly, isLeftOpen, relevantCalls, splitOffline, type Turn } from "./turns.js";
import type { Conversation } from "./use-conversation.js";

/** Only the latest turn is given the conversation, as only it can still be going on. */
export function TurnView({ turn, latest }: { turn: Turn; latest?: Conversation }): ReactNode {
  const { calls, answer } = turn;
  const answering = latest?.state === "answering";
  const over = !answering && !latest?.pending.length && !latest?.error;
  const stopped = over && (latest?.state === "stopped" || !answer);
  const whole = !answering && !stopped && answer !== "";
  const relevant = relevantCalls(turn, whole);
  const cards = withCards(relevant);
  // What a language model is slow to word stands above its words, so that they move nothing.
  const [above, below] = [cards.filter(isEarly), cards.filter((call) => !isEarly(call))];
  const { text, label, brief } = turn.offline
    ? splitOffline(answer, isPictured(calls, relevant))
    : { text: answer, label: undefined, brief: false };
  const running = calls.find(({ result }) => !result);
  return (
    <div className="stack turn">
      <p className="question verbatim">
        <span className="unseen">You: </span>
        {turn.question}
      </p>
      {[...turn.remarks, text].map((words, at) => (
        <Fragment key={at}>
          <ResultCards calls={above.filter(({ remarks }) => remarks === at)} />
          {words && <Markdown text={words} />}
        </Fragment>
      ))}
      {answering && !answer && (
        <p className="row working">
          <LoaderCircle className="spin" />
          {latest.progress ?? (running ? `${sentence(running.name)}…` : "Thinking…")}
        </p>
      )}
      {latest && !whole && <Facts turn={turn} facts={latest.facts} />}
      {!answering && <ResultCards calls={below} folded={brief} />}
      {!answering && <ResultLinks turn={turn} />}
      {stopped && (
        <p className="working">
          {!latest && isLeftOpen(turn)
            ? "Replaced by your next message."
            : "This answer was stopped."}
        </p>
      )}
      {over && (
        <div className="turn-foot">
          {label && <small>{label}</small>}
          <ToolCalls calls={calls} />
          {!stopped && turn.requestId && <Rate key={turn.id} requestId={turn.requestId} />}
        </div>
      )}
    </div>
  );
}

const RATINGS = [
  { value: "up", label: "Helpful", icon: ThumbsUp },
  { value: "down", label: "Not helpful", icon: ThumbsDown },
] as const;

/** The server keeps a rating apart from its person, so it is this browser that remembers it. */
function Rate({ requestId }: { requestId: string }): ReactNode {
  const key = `hrdesk:rating:${requestId}`;
  const [rating, setRating] = useState(() => localStorage.getItem(key));
  const [saved, setSaved] = useState(false);
  const talk = useTalk();
  const rate = useAction(async (chosen: Rating) => {
    await post("/api/ratings", { requestId, rating: chosen });
    if (chosen) localStorage.setItem(key, chosen);
    else localStorage.removeItem(key);
    setRating(chosen);
    setSaved(chosen !== null);
  });
  return (
    <div className="row rate">
      {rate.error ? <small role="alert">Not saved.</small> : saved && <small>Saved.</small>}
      {rating === "down" && (
        <button type="button" className="link" onClick={talk}>
          Ask a person
        </button>
      )}
      {RATINGS.map(({ value, label, icon }) => (
        <IconButton
          key={value}
          icon={icon}
          label={label}
          aria-pressed={rating === value}
          onClick={() => rate.run(rating === value ? null : value)}
        />
      ))}
    </div>
  );
}

function ToolCalls({ calls }: { calls: Call[] }): ReactNode {
  return (
    <details className="tool-calls">
      <summary>
        <ChevronRight /> {calls.length > 0 ? counted(calls.length, "tool call") : "No tool calls"}
      </summary>
      {calls.length === 0 && <p className="muted">Nothing was looked up for this answer.</p>}
      {calls.map(({ id, name, args, result }) => (
        <div key={id} className="stack tool-call">
          <p className="row">
            <code className="grow">{name}</code>
            <span className={`badge ${result?.ok ? "good" : "warn"}`}>
              {result?.ok ? "Done" : sentence(result?.code ?? "no result")}
            </span>
          </p>
          <pre tabIndex={0}>{JSON.stringify({ arguments: args, result }, null, 2)}</pre>
        </div>
      ))}
    </details>
  );
}
