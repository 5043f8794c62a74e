import { type ReactNode, useState } from "react";
import type { Fields } from "../../common/json.js";
import type { EditorProps } from "../capability.js";
import { useTool } from "../lib/tools.js";
import { Field, Form } from "../ui/form.js";
import { DateFields, datesOf } from "./date-fields.js";
import type { Dates } from "./parts.js";

/** The arguments of `request_leave`, as its preview leaves them. */
type Booking = Fields & Dates & { leave_type: string; note?: string };

export function BookingForm({ args, onSubmit, children }: EditorProps): ReactNode {
  const from = args as Booking;
  return (
    <Form onSubmit={(fields) => onSubmit(bookingOf(fields, from))}>
      <BookingFields from={from} />
      {children}
    </Form>
  );
}

export function BookingFields({ from }: { from?: Booking }): ReactNode {
  const balances = useTool("get_leave_balance").data?.balances ?? [];
  const types = new Set([from, ...balances].flatMap((one) => one?.leave_type ?? []));
  const [chosen, setChosen] = useState<string>();
  const type = chosen ?? [...types][0] ?? "";
  return (
    <>
      <Field label="Type">
        <select name="leave_type" value={type} onChange={(event) => setChosen(event.target.value)}>
          {[...types].map((name) => (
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
      <DateFields from={from} />
      <Field label="Note to your approver (optional)">
        <input name="note" dir="auto" defaultValue={from?.note} />
      </Field>
    </>
  );
}

/** Reads `BookingFields`. */
export function bookingOf(fields: Record<string, string>, from?: Booking): Fields {
  const { leave_type = fields.other_type, note } = fields;
  return { leave_type, ...datesOf(fields, from), note };
}
