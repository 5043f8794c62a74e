import { type ReactNode, useState } from "react";
import { namesOf } from "../../hr/cases/readers.js";
import type { ToolOutputs } from "../../hr/index.js";
import { ConfirmWrite, Field, Form, Submit } from "../ui/form.js";
import { Button, Dialog } from "../ui/layout.js";
import "./cases.css";

export type CaseDetail = NonNullable<ToolOutputs["get_cases"]["case"]>;

const CHANGES = { add: "Pass on", exclude: "Leave out" };
type Change = keyof typeof CHANGES;

/** Who reads a case. Its handlers can pass it on, and its author can also leave one out. */
export function CaseReaders({ found }: { found: CaseDetail }): ReactNode {
  const [change, setChange] = useState<Change>();
  const { case_id, readers, can_pass_to, left_out = [] } = found;
  const own = found.raised_by === undefined;
  const candidates = { add: [...can_pass_to, ...left_out], exclude: own ? readers : [] };
  return (
    <section className="well row wrap readers" aria-label="Who can read it">
      <p className="grow">
        {readers.length > 0 ? `Read by ${namesOf(readers)}.` : "No handler can read this now."}
        {left_out.length > 0 && ` Kept from ${namesOf(left_out)}.`}
        {found.anonymous &&
          (own
            ? " Your name is hidden from its handlers."
            : " Its author is anonymous, and gets your replies.")}
      </p>
      {(["add", "exclude"] as const).map(
        (kind) =>
          candidates[kind].length > 0 && (
            <Button key={kind} className="small" onClick={() => setChange(kind)}>
              {CHANGES[kind]}…
            </Button>
          ),
      )}
      {change && (
        <ChangeReaders
          id={case_id}
          change={change}
          candidates={candidates[change]}
          onClose={() => setChange(undefined)}
        />
      )}
    </section>
  );
}

interface ChangeProps {
  id: string;
  change: Change;
  candidates: CaseDetail["readers"];
  onClose(): void;
}

function ChangeReaders({ id, change, candidates, onClose }: ChangeProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  return (
    <Dialog title={`Who reads ${id}`} onClose={onClose}>
      {picked ? (
        <ConfirmWrite
          tool="set_case_readers"
          args={{ case_id: id, [change]: [picked] }}
          action={CHANGES[change]}
          onBack={() => setPicked(undefined)}
          onDone={onClose}
        />
      ) : (
        <Form onSubmit={({ handler }) => setPicked(handler)}>
          <Field label={change === "add" ? "Pass it on to" : "Handler to leave out"}>
            <select name="handler">
              {candidates.map((handler) => (
                <option key={handler.id} value={handler.id}>
                  {handler.name}
                </option>
              ))}
            </select>
          </Field>
          <div className="actions">
            <Submit>Review</Submit>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
