import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { sentence } from "../lib/format.js";
import { hasCard, ResultCards } from "../results/result-cards.js";
import { Markdown } from "../ui/markdown.js";
import { Rate, ToolCalls } from "./answer-tools.js";
import { splitOffline } from "./offline-answer.js";
import type { Turn } from "./turns.js";
import type { Conversation } from "./use-conversation.js";

/** Only the latest turn is given the conversation, as only it can still be going on. */
export function TurnView({ turn, latest }: { turn: Turn; latest?: Conversation }): ReactNode {
  const { calls, answer } = turn;
  const answering = latest?.state === "answering";
  const over = !answering && !latest?.pending.length && !latest?.error;
  const stopped = over && (latest?.state === "stopped" || !answer);
  const pictured = calls.every((call) => !call.result?.ok || hasCard(call));
  const { text, label } = turn.offline
    ? splitOffline(answer, pictured && calls.some(hasCard))
    : { text: answer, label: undefined };
  const running = calls.find(({ result }) => !result);
  return (
    <div className="turn">
      <p className="question verbatim">
        <span className="unseen">You: </span>
        {turn.question}
      </p>
      {[...turn.remarks, text].map((words, at) => words && <Markdown key={at} text={words} />)}
      {answering && !answer && (
        <p className="row working">
          <LoaderCircle className="spin" />
          {latest.progress ?? (running ? `${sentence(running.name)}…` : "Thinking…")}
        </p>
      )}
      {!answering && <ResultCards calls={calls} />}
      {stopped && <p className="working">This answer was stopped.</p>}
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
