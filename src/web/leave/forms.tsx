import { type ReactNode, useState } from "react";
import type { Fields } from "../../common/json.js";
import { ConfirmWrite, Field, Form, Submit } from "../ui/form.js";
import { Button, Dialog } from "../ui/layout.js";
import { BookingFields, bookingOf } from "./booking-form.js";
import { DateFields, datesOf } from "./date-fields.js";
import type { LeaveRequest } from "./parts.js";

interface FormProps {
  onBooked(start: string): void;
  onClose(): void;
}

export function RequestForm(props: FormProps): ReactNode {
  return (
    <LeaveDialog
      {...props}
      title="Request leave"
      tool="request_leave"
      action="Send request"
      toArgs={bookingOf}
    >
      <BookingFields />
    </LeaveDialog>
  );
}

export function ChangeForm({
  request,
  onClose,
}: {
  request: LeaveRequest;
  onClose(): void;
}): ReactNode {
  const { request_id, change } = request;
  const waiting = change?.status === "pending" ? change : undefined;
  return (
    <LeaveDialog
      title="Change this leave"
      tool="change_leave"
      action="Confirm"
      toArgs={(fields) => ({ request_id, ...datesOf(fields, waiting ?? request) })}
      shortcut={waiting && { label: "Withdraw the change", args: { request_id } }}
      onBooked={onClose}
      onClose={onClose}
    >
      <DateFields from={waiting ?? request} />
    </LeaveDialog>
  );
}

export function RecordForm(props: FormProps): ReactNode {
  return (
    <LeaveDialog
      {...props}
      title="Record leave"
      tool="record_leave"
      action="Record"
      toArgs={(fields) => fields}
    >
      <Field label="Who" hint="Their name or employee id.">
        <input name="employee_id" required />
      </Field>
      <Field label="Type">
        <input name="leave_type" placeholder="Sick leave" required />
      </Field>
      <DateFields wholeDays />
    </LeaveDialog>
  );
}

interface LeaveDialogProps extends FormProps {
  title: string;
  tool: "request_leave" | "change_leave" | "record_leave";
  action: string;
  toArgs(fields: Record<string, string>): Fields;
  /** Goes to the confirmation without the form. */
  shortcut?: { label: string; args: Fields } | undefined;
  children: ReactNode;
}

/** A form, and then its confirmation. Going back finds the form as it was left. */
function LeaveDialog({ shortcut, ...props }: LeaveDialogProps): ReactNode {
  const [args, setArgs] = useState<Fields>();
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      {args && (
        <ConfirmWrite
          tool={props.tool}
          args={args}
          action={props.action}
          onBack={() => setArgs(undefined)}
          onDone={(request) => props.onBooked(request.start)}
        />
      )}
      <div hidden={args !== undefined}>
        <Form onSubmit={(fields) => setArgs(props.toArgs(fields))}>
          {props.children}
          <div className="actions">
            {shortcut && <Button onClick={() => setArgs(shortcut.args)}>{shortcut.label}</Button>}
            <Submit>Review</Submit>
          </div>
        </Form>
      </div>
    </Dialog>
  );
}
