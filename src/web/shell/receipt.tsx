import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "../chat/markdown.js";
import { IconButton } from "../ui/layout.js";
import { Notice } from "../ui/states.js";

/** What the last write on a screen did. The region is always there, or a screen reader might miss it. */
export function Receipt({
  text,
  onClose,
}: {
  text: string | undefined;
  onClose(): void;
}): ReactNode {
  return (
    <section className="receipt" aria-label="Receipt" aria-live="polite">
      {text && (
        <Notice tone="good" action={<IconButton icon={X} label="Dismiss" onClick={onClose} />}>
          <Markdown text={text} />
        </Notice>
      )}
    </section>
  );
}
