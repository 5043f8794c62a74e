import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import type { Capability } from "../capability.js";
import { Button, Dialog } from "../ui/layout.js";
import { drawnOn } from "./drawn-on.js";
import "./policies.css";

export const policies: Capability = {
  cards: { search_policies: Citations },
  suggestions: [{ icon: BookOpen, question: "What is the policy on working from home?" }],
};

function Citations({
  results,
  reply = "",
}: ToolOutputs["search_policies"] & { reply?: string }): ReactNode {
  const [open, setOpen] = useState<(typeof results)[number]>();
  const used = drawnOn(reply, results);
  if (used.length === 0) return null;
  return (
    <>
      <ul className="row wrap citations" aria-label="Sources">
        {used.map((passage, at) => (
          <li key={at}>
            <Button className="small" onClick={() => setOpen(passage)}>
              <BookOpen className="accent" />
              <span className="clip">{passage.heading || passage.source}</span>
            </Button>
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
