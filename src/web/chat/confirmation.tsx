import { Check as Tick, Pencil, ShieldQuestionMark } from "lucide-react";
import { type ComponentType, type ReactNode, useEffect, useRef, useState } from "react";
import type { Decision, Pending } from "../../agent/interrupts.js";
import type { Fields } from "../../common/json.js";
import type { ToolOutputs } from "../../hr/index.js";
import { EDITORS } from "../capabilities.js";
import type { EditorProps } from "../capability.js";
import { prepare, useAction } from "../lib/tools.js";
import { Form, Submit } from "../ui/form.js";
import { Button } from "../ui/layout.js";
import { Problem } from "../ui/states.js";
import { QuestionFields, readAnswer } from "./question.js";

const DECIDED: Record<Decision["type"], string> = {
  approve: "Approved. Nothing runs until you have decided on each.",
  reject: "Declined. Nothing runs until you have decided on each.",
  edit: "Changed. You will confirm this version once you have decided on the others.",
};

interface ConfirmationsProps {
  pending: Pending[];
  /** Called once every pending call has its decision, by id. */
  onDecided(decisions: Record<string, Decision>): void;
}

export function Confirmations({ pending, onDecided }: ConfirmationsProps): ReactNode {
  const [decisions, setDecisions] = useState<Record<string, Decision>>({});
  // An edit is checked first, and another card may be decided in the meantime.
  const made = useRef(decisions);

  function decide(id: string, decision: Decision): void {
    made.current = { ...made.current, [id]: decision };
    setDecisions(made.current);
    if (pending.every((call) => made.current[call.id])) onDecided(made.current);
  }

  return pending.map((call) => (
    <Confirmation
      key={call.id}
      call={call}
      decision={decisions[call.id]}
      onDecide={(decision) => decide(call.id, decision)}
    />
  ));
}

interface ConfirmationProps {
  call: Pending;
  decision: Decision | undefined;
  onDecide(decision: Decision): void;
}

function Confirmation({ call, decision, onDecide }: ConfirmationProps): ReactNode {
  const { name, schema } = call;
  const [description, setDescription] = useState(call.description);
  /** Undefined until Edit is first pressed. */
  const [editing, setEditing] = useState<boolean>();
  const Editor = schema ? undefined : EDITORS.get(name);
  return (
    <section className="card confirmation" aria-label="Confirmation">
      <header className="row">
        <ShieldQuestionMark className="accent" />
        <h2>{schema ? "A connected service is asking" : "Please confirm"}</h2>
      </header>
      <p className="verbatim">{description}</p>
      {decision ? (
        <p className="muted" role="status">
          {DECIDED[decision.type]}
        </p>
      ) : editing && Editor ? (
        <Edit
          {...{ call, Editor }}
          onBack={() => setEditing(false)}
          onChecked={({ args, description }) => {
            setDescription(description);
            onDecide({ type: "edit", editedAction: { name, args } });
          }}
        />
      ) : (
        <Form
          onSubmit={(fields) =>
            onDecide({ type: "approve", ...(schema && { content: readAnswer(schema, fields) }) })
          }
        >
          {schema && <QuestionFields schema={schema} />}
          <div className="row wrap">
            <button className="button primary">
              <Tick /> {schema ? "Send" : "Approve"}
            </button>
            {Editor && (
              <Button autoFocus={editing === false} onClick={() => setEditing(true)}>
                <Pencil /> Edit
              </Button>
            )}
            <Button onClick={() => onDecide({ type: "reject" })}>Decline</Button>
          </div>
        </Form>
      )}
    </section>
  );
}

interface EditProps {
  call: Pending;
  Editor: ComponentType<EditorProps>;
  onChecked(preview: { args: Fields; description: string }): void;
  onBack(): void;
}

/** An edit that the agent refused would cost the card and what was typed, so it is tried out first. */
function Edit({ call, Editor, onChecked, onBack }: EditProps): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const check = useAction(async (args: Fields) => {
    const preview = await prepare(call.name as keyof ToolOutputs, args);
    // They may have gone back, or sent a message, while it was being checked.
    if (area.current) onChecked(preview);
  });
  useEffect(() => area.current?.querySelector<HTMLElement>("select, input, textarea")?.focus(), []);
  return (
    <div ref={area}>
      <Editor args={call.args} onSubmit={check.run}>
        <Problem error={check.error} />
        <div className="row wrap">
          <Submit busy={check.busy}>Review</Submit>
          <Button onClick={onBack}>Back</Button>
        </div>
      </Editor>
    </div>
  );
}
