import { ArrowUp, Square } from "lucide-react";
import type { KeyboardEvent, ReactNode, Ref } from "react";

interface ComposerProps {
  ref: Ref<HTMLTextAreaElement>;
  draft: string;
  /** A message can be sent now. */
  ready: boolean;
  answering: boolean;
  onDraft(text: string): void;
  onSend(text: string): void;
  onStop(): void;
}

export function Composer(props: ComposerProps): ReactNode {
  const { draft, answering } = props;
  const sendable = props.ready && draft.trim() !== "";

  function send(event: { preventDefault(): void }): void {
    event.preventDefault();
    if (!sendable) return;
    props.onDraft("");
    props.onSend(draft.trim());
  }

  function onKeyDown(event: KeyboardEvent): void {
    // While composing, as in Japanese or Hindi, Enter only picks a word.
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) send(event);
    if (event.key === "Escape" && answering) props.onStop();
  }

  return (
    <form className="composer" onSubmit={send}>
      <textarea
        ref={props.ref}
        rows={1}
        dir="auto"
        aria-label="Your question"
        placeholder="Ask about leave, pay or policies"
        value={draft}
        onChange={(event) => props.onDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {answering ? (
        <button key="stop" type="button" className="send" aria-label="Stop" onClick={props.onStop}>
          <Square fill="currentColor" className="stop" />
        </button>
      ) : (
        <button key="send" className="send" aria-label="Send" disabled={!sendable}>
          <ArrowUp />
        </button>
      )}
    </form>
  );
}
