import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import type { Found } from "../../hr/policies/policy.js";
import type { Capability, LinksProps } from "../capability.js";
import { Button, Dialog } from "../ui/layout.js";
import { drawnOn } from "./drawn-on.js";
import "./policies.css";

export const policies: Capability = {
  links: { search_policies: Citations },
  suggestions: [{ icon: BookOpen, question: "What is the policy on working from home?" }],
};

function Citations({
  outputs,
  reply,
  elsewhere,
}: LinksProps<ToolOutputs["search_policies"]>): ReactNode {
  const [open, setOpen] = useState<Found>();
  const used = drawnOn(
    reply,
    outputs.flatMap(({ results }) => results),
    elsewhere,
  );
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
