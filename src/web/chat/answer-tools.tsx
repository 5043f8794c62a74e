import { ChevronRight, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Rating } from "../../hr/insights/store.js";
import { counted, sentence } from "../lib/format.js";
import { post } from "../lib/http.js";
import { useAction } from "../lib/use-action.js";
import { useStored } from "../lib/use-stored.js";
import { useTalk } from "../shell/talk-to-a-person.js";
import type { Call } from "./turns.js";

const RATINGS = [
  { value: "up", label: "Helpful", icon: ThumbsUp },
  { value: "down", label: "Not helpful", icon: ThumbsDown },
] as const;

/** The server keeps a rating apart from its person, so it is this browser that remembers it. */
export function Rate({ requestId }: { requestId: string }): ReactNode {
  const [rating, setRating] = useStored(`rating:${requestId}`);
  const talk = useTalk();
  const rate = useAction(async (chosen: Rating) => {
    await post("/api/ratings", { requestId, rating: chosen });
    setRating(chosen);
  });
  return (
    <div className="rate">
      {rate.error && <small role="alert">Not saved.</small>}
      {rating === "down" && (
        <button type="button" className="link" onClick={talk}>
          Ask a person
        </button>
      )}
      {RATINGS.map(({ value, label, icon: Icon }) => (
        <button
          key={value}
          type="button"
          className="icon-button"
          aria-label={label}
          aria-pressed={rating === value}
          onClick={() => rate.run(rating === value ? null : value)}
        >
          <Icon />
        </button>
      ))}
    </div>
  );
}

export function ToolCalls({ calls }: { calls: Call[] }): ReactNode {
  return (
    <details className="tool-calls">
      <summary>
        <ChevronRight /> {calls.length > 0 ? counted(calls.length, "tool call") : "No tool calls"}
      </summary>
      {calls.length === 0 && <p className="muted">Nothing was looked up for this answer.</p>}
      {calls.map(({ id, name, args, result }) => (
        <div key={id} className="tool-call">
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
