import type { ReactNode } from "react";
import { CATEGORIES } from "../../hr/tickets/ticket.js";
import type { EditorProps } from "../capability.js";
import { sentence } from "../lib/format.js";
import { useWrite } from "../lib/tools.js";
import { Field, Form, Submit, Words } from "../ui/form.js";
import { Problem } from "../ui/states.js";

export function TicketForm({ onRaised }: { onRaised(id: string): void }): ReactNode {
  const raise = useWrite("raise_ticket", ({ ticket_id }) => onRaised(ticket_id));
  return (
    <TicketFields args={{}} onSubmit={raise.run}>
      <Problem error={raise.error} />
      <div className="actions">
        <Submit busy={raise.busy}>Send to HR</Submit>
      </div>
    </TicketFields>
  );
}

export function TicketFields({ args, onSubmit, children }: EditorProps): ReactNode {
  const { category = "other", summary, conversation } = args as Record<string, string | undefined>;
  return (
    <Form onSubmit={onSubmit}>
      <p className="muted">This opens a ticket in your name, which everyone in HR can read.</p>
      <Field label="Topic">
        <select name="category" defaultValue={category}>
          {CATEGORIES.map((category) => (
            <option key={category} value={category}>
              {sentence(category)}
            </option>
          ))}
        </select>
      </Field>
      <Field label="What do you need?" hint="In a sentence or two, from 10 to 300 characters.">
        <Words most={300} name="summary" defaultValue={summary} rows={2} required minLength={10} />
      </Field>
      <Field label="Details (optional)">
        <Words most={2000} name="conversation" defaultValue={conversation} rows={3} />
      </Field>
      {children}
    </Form>
  );
}
