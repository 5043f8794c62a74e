import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Found } from "../../hr/policies/policy-index.js";
import type { Results } from "../lib/results.js";
import { Dialog } from "../ui/dialog.js";

export function Citations({ results }: Results["search_policies"]): ReactNode {
  const [open, setOpen] = useState<Found>();
  return (
    <>
      <ul className="citations" aria-label="Sources">
        {results.map((passage, at) => (
          <li key={at}>
            <button type="button" className="button small" onClick={() => setOpen(passage)}>
              <BookOpen className="accent" />
              <span className="clip">{passage.heading || passage.source}</span>
            </button>
          </li>
        ))}
      </ul>
      {open && (
        <Dialog title={open.heading || open.source} onClose={() => setOpen(undefined)}>
          <blockquote className="verbatim well">{open.text}</blockquote>
          <small>Source: {open.source}</small>
        </Dialog>
      )}
    </>
  );
}
