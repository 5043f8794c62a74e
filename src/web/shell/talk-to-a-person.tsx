import { createContext, type ReactNode, use, useState } from "react";
import { Link } from "wouter";
import type { ToolOutputs } from "../../hr/index.js";
import { ConcernForm } from "../cases/concern-form.js";
import { TicketForm } from "../tickets/ticket-form.js";
import { Segments } from "../ui/form.js";
import { Button, Dialog } from "../ui/layout.js";
import { Notice } from "../ui/states.js";

export const TalkContext = createContext(() => {});

/** Opens "Talk to a person". */
export function useTalk(): () => void {
  return use(TalkContext);
}

const ROUTES = { ticket: "Ask HR", concern: "Report in confidence" };

/** Goes straight to the tools, so it works when no model does. */
export function TalkToAPerson({ onClose }: { onClose(): void }): ReactNode {
  const [route, setRoute] = useState<keyof typeof ROUTES>("ticket");
  const [sent, setSent] = useState<{ id: string; words: string }>();
  return (
    <Dialog title="Talk to a person" onClose={onClose}>
      {sent ? (
        <>
          <Notice tone="good">{sent.words} Replies appear under My tickets.</Notice>
          <div className="actions">
            <Link href={`/tickets/${sent.id}`} className="button" onClick={onClose}>
              Open {sent.id}
            </Link>
            <Button className="primary" autoFocus onClick={onClose}>
              Done
            </Button>
          </div>
        </>
      ) : (
        <>
          <Segments label="Who should read it" options={ROUTES} value={route} onChange={setRoute} />
          {route === "ticket" ? (
            <TicketForm
              onRaised={(id) => setSent({ id, words: `Your ticket ${id} is with HR.` })}
            />
          ) : (
            <ConcernForm
              onFiled={(filed) => setSent({ id: filed.case_id, words: receiptFor(filed) })}
            />
          )}
        </>
      )}
    </Dialog>
  );
}

function receiptFor({ case_id, seen_by, anonymous }: ToolOutputs["report_concern"]): string {
  return `Your case ${case_id} is with ${seen_by}${anonymous ? ", without your name" : ""}.`;
}
