import { CalendarDays, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Fields } from "../../common/json.js";
import type { ToolOutputs } from "../../hr/index.js";
import { monthOf } from "../lib/dates.js";
import { useSession } from "../lib/http.js";
import { isMissing, useTool } from "../lib/tools.js";
import { ConfirmWrite, Field, Form, Submit } from "../ui/form.js";
import { Button, Card, Dialog, Page } from "../ui/layout.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded, Notice } from "../ui/states.js";
import { MonthCard } from "./month-card.js";
import { Balances, isLive, leaveEntry, type LeaveRequest, RequestList } from "./parts.js";

export default function MyLeave(): ReactNode {
  const [month, setMonth] = useState(monthOf(useSession().user.today));
  const [requesting, setRequesting] = useState(false);
  const balance = useTool("get_leave_balance");
  const requests = useTool("list_leave_requests");
  // The full list is cut at a limit, so the calendar asks for its own year.
  const inYear = useTool("list_leave_requests", { year: Number(month.slice(0, 4)) });
  const live = inYear.data?.requests.filter(isLive) ?? [];
  const balances = balance.data?.balances ?? [];
  const create = (
    <Button className="primary" onClick={() => setRequesting(true)}>
      <Plus /> Request leave
    </Button>
  );
  return (
    <Page title="My leave" lead="Your balances, requests and holidays." actions={create}>
      <div className="columns planner">
        <div className="stack">
          <Card title="Balances" aside={<small>{balances[0]?.year}</small>}>
            {balance.data?.note && <Notice>{balance.data.note}</Notice>}
            {isMissing(balance.error) ? (
              <Notice>{balance.error.message}</Notice>
            ) : (
              <Loaded from={balance}>{() => <Balances balances={balances} />}</Loaded>
            )}
          </Card>
          <Card title="Requests">
            <Loaded from={requests}>{(list) => <Requests {...list} />}</Loaded>
          </Card>
        </div>
        <MonthCard
          label="My calendar"
          month={month}
          onMonth={setMonth}
          source={inYear}
          leave={live.map((request) => leaveEntry(request, request.leave_type, request.status))}
        />
      </div>
      {requesting && (
        <RequestForm
          types={balances.map(({ leave_type }) => leave_type)}
          onClose={() => setRequesting(false)}
          onBooked={(start) => {
            setRequesting(false);
            setMonth(monthOf(start));
          }}
        />
      )}
    </Page>
  );
}

function Requests({ requests, more }: ToolOutputs["list_leave_requests"]): ReactNode {
  const { today } = useSession().user;
  const [cancelling, setCancelling] = useState<string>();
  const close = (): void => setCancelling(undefined);
  const aside = (request: LeaveRequest): ReactNode => (
    <>
      <Status of={request.status} />
      {isLive(request) && (request.status === "pending" || request.end >= today) && (
        <Button
          className="small"
          aria-label={`Cancel ${request.request_id}`}
          onClick={() => setCancelling(request.request_id)}
        >
          Cancel
        </Button>
      )}
    </>
  );
  if (requests.length === 0) {
    return (
      <Empty icon={CalendarDays} title="No requests yet">
        Book time off here, or just ask in the chat.
      </Empty>
    );
  }
  return (
    <>
      <RequestList requests={requests} aside={aside} />
      {more && <small>Only {requests.length} are shown. Ask in the chat for another year.</small>}
      {cancelling && (
        <Dialog title="Cancel this leave?" onClose={close}>
          <ConfirmWrite
            tool="cancel_leave"
            args={{ request_id: cancelling }}
            action="Cancel leave"
            onBack={close}
            onDone={close}
          />
        </Dialog>
      )}
    </>
  );
}

interface RequestFormProps {
  /** The types that the employee has a balance of. */
  types: string[];
  onBooked(start: string): void;
  onClose(): void;
}

function RequestForm({ types, onBooked, onClose }: RequestFormProps): ReactNode {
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
