import { type ReactNode, useState } from "react";
import type { Fields } from "../../common/json.js";
import { ConfirmWrite } from "../ui/confirm-write.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Form, Submit } from "../ui/form.js";

interface RequestFormProps {
  /** The types that the employee has a balance of. */
  types: string[];
  onBooked(start: string): void;
  onClose(): void;
}

export function RequestForm({ types, onBooked, onClose }: RequestFormProps): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const [start, setStart] = useState("");
  const [end, setEnd] = useState("");
  const [args, setArgs] = useState<Fields>();
  const type = chosen ?? types[0] ?? "";
  const last = end || start;

  function review({ other_type, first_part, last_part, note }: Record<string, string>): void {
    const half_days = [
      { date: start, part: first_part },
      { date: last, part: last_part },
    ].filter(({ part }) => part);
    setArgs({ leave_type: type || other_type, start, end: last, half_days, note });
  }

  return (
    <Dialog title="Request leave" onClose={onClose}>
      {args && (
        <ConfirmWrite
          tool="request_leave"
          args={args}
          action="Send request"
          onBack={() => setArgs(undefined)}
          onDone={(request) => onBooked(request.start)}
        />
      )}
      <div hidden={args !== undefined}>
        <Form onSubmit={review}>
          <Field label="Type">
            <select value={type} onChange={(event) => setChosen(event.target.value)}>
              {types.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
              <option value="">Another type</option>
            </select>
          </Field>
          {!type && (
            <Field label="Which type?">
              <input name="other_type" required />
            </Field>
          )}
          <div className="fields">
            <Field label="First day">
              <input
                type="date"
                required
                value={start}
                onChange={(e) => setStart(e.target.value)}
              />
            </Field>
            <Field label="Last day">
              <input
                type="date"
                min={start}
                value={last}
                onChange={(e) => setEnd(e.target.value)}
              />
            </Field>
          </div>
          <div className="fields">
            <DayPart name="first_part" label={last > start ? "On the first day" : "Time off"} />
            {last > start && <DayPart name="last_part" label="On the last day" />}
          </div>
          <Field label="Note to your approver (optional)">
            <input name="note" />
          </Field>
          <div className="actions">
            <Submit>Review</Submit>
          </div>
        </Form>
      </div>
    </Dialog>
  );
}

function DayPart({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Field label={label}>
      <select name={name}>
        <option value="">Whole day</option>
        <option value="morning">Morning only</option>
        <option value="afternoon">Afternoon only</option>
      </select>
    </Field>
  );
}
