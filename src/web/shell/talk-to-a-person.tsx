import { createContext, type ReactNode, use, useState } from "react";
import { Link } from "wouter";
import { CATEGORIES } from "../../hr/tickets/ticket.js";
import { sentence } from "../lib/format.js";
import { useWrite } from "../lib/tools.js";
import { ConfirmWrite } from "../ui/confirm-write.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Form, Segments, Submit, Words } from "../ui/form.js";
import { Notice, Problem } from "../ui/states.js";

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
            <button type="button" className="button primary" autoFocus onClick={onClose}>
              Done
            </button>
          </div>
        </>
      ) : (
        <>
          <Segments label="Who should read it" options={ROUTES} value={route} onChange={setRoute} />
          {route === "ticket" ? <TicketForm onSent={setSent} /> : <ConcernForm onSent={setSent} />}
        </>
      )}
    </Dialog>
  );
}

interface FormProps {
  onSent(sent: { id: string; words: string }): void;
}

function TicketForm({ onSent }: FormProps): ReactNode {
  const raise = useWrite("raise_ticket", ({ ticket_id }) =>
    onSent({ id: ticket_id, words: `Your ticket ${ticket_id} is with HR.` }),
  );
  return (
    <Form onSubmit={raise.run}>
      <p className="muted">This opens a ticket in your name, which everyone in HR can read.</p>
      <Field label="Topic">
        <select name="category" defaultValue="other">
          {CATEGORIES.map((category) => (
            <option key={category} value={category}>
              {sentence(category)}
            </option>
          ))}
        </select>
      </Field>
      <Field label="What do you need?" hint="In a sentence or two, from 10 to 300 characters.">
        <Words most={300} name="summary" rows={2} required minLength={10} />
      </Field>
      <Field label="Details (optional)">
        <Words most={2000} name="conversation" rows={3} />
      </Field>
      <Problem error={raise.error} />
      <div className="actions">
        <Submit busy={raise.busy}>Send to HR</Submit>
      </div>
    </Form>
  );
}

function ConcernForm({ onSent }: FormProps): ReactNode {
  const [summary, setSummary] = useState("");
  const [reviewing, setReviewing] = useState(false);
  if (reviewing) {
    return (
      <ConfirmWrite
        tool="report_concern"
        args={{ summary }}
        action="File confidential case"
        onBack={() => setReviewing(false)}
        onDone={({ case_id, seen_by }) =>
          onSent({ id: case_id, words: `Only you and ${seen_by} can see your case ${case_id}.` })
        }
      />
    );
  }
  return (
    <Form onSubmit={() => setReviewing(true)}>
      <p className="muted">
        For harassment, discrimination, safety or misconduct. Only named case handlers can read it,
        and you see their names before you send. If anyone is in danger, call the emergency
        services.
      </p>
      <Field label="What happened?" hint="In your own words, up to 4,000 characters.">
        <Words
          most={4000}
          rows={6}
          required
          minLength={10}
          value={summary}
          onChange={(event) => setSummary(event.target.value)}
        />
      </Field>
      <div className="actions">
        <Submit>Review</Submit>
      </div>
    </Form>
  );
}
