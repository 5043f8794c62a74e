import { Check, ShieldQuestionMark } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Decision, Pending } from "../../agent/interrupts.js";
import { Form } from "../ui/form.js";
import { QuestionFields, readAnswer } from "./question-fields.js";

interface ConfirmationsProps {
  pending: Pending[];
  /** Called once every pending call has its decision, by id. */
  onDecided(decisions: Record<string, Decision>): void;
}

export function Confirmations({ pending, onDecided }: ConfirmationsProps): ReactNode {
  const [decisions, setDecisions] = useState<Record<string, Decision>>({});

  function decide(id: string, decision: Decision): void {
    const made = { ...decisions, [id]: decision };
    setDecisions(made);
    if (pending.every((call) => made[call.id])) onDecided(made);
  }

  return pending.map(({ id, description, schema }) => (
    <section key={id} className="card confirmation" aria-label="Confirmation">
      <header className="row">
        <ShieldQuestionMark className="accent" />
        <h2>{schema ? "A connected service is asking" : "Please confirm"}</h2>
      </header>
      <p className="verbatim">{description}</p>
      {decisions[id] ? (
        <p className="muted" role="status">
          {decisions[id].type === "approve" ? "Approved" : "Declined"}. Nothing runs until you have
          decided on each.
        </p>
      ) : (
        <Form
          onSubmit={(fields) =>
            decide(id, { type: "approve", ...(schema && { content: readAnswer(schema, fields) }) })
          }
        >
          {schema && <QuestionFields schema={schema} />}
          <div className="row">
            <button className="button primary">
              <Check /> {schema ? "Send" : "Approve"}
            </button>
            <button type="button" className="button" onClick={() => decide(id, { type: "reject" })}>
              Decline
            </button>
          </div>
        </Form>
      )}
    </section>
  ));
}
