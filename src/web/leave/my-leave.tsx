import { CalendarDays, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { monthOf } from "../../common/dates.js";
import type { ToolOutputs } from "../../hr/index.js";
import { useSession } from "../lib/http.js";
import { isMissing, useTool } from "../lib/tools.js";
import { ConfirmWrite } from "../ui/form.js";
import { Button, Card, Dialog, Page } from "../ui/layout.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded, Notice } from "../ui/states.js";
import { ChangeForm, RequestForm } from "./forms.js";
import { MonthCard } from "./month-card.js";
import { Balances, isLive, type LeaveRequest, ownEntries, RequestList } from "./parts.js";

export default function MyLeave(): ReactNode {
  const [month, setMonth] = useState(monthOf(useSession().user.today));
  const [requesting, setRequesting] = useState(false);
  const balance = useTool("get_leave_balance");
  const requests = useTool("list_leave_requests");
  // The full list is cut at a limit, so the calendar asks for its own year.
  const inYear = useTool("list_leave_requests", { year: Number(month.slice(0, 4)) });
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
          leave={ownEntries(inYear.data?.requests ?? [])}
        />
      </div>
      {requesting && (
        <RequestForm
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
  const [changing, setChanging] = useState<LeaveRequest>();
  const close = (): void => setCancelling(undefined);
  const aside = (request: LeaveRequest): ReactNode => (
    <>
      <Status of={request.status} />
      {isLive(request) && (
        <Button
          className="small"
          aria-label={`Change ${request.request_id}`}
          onClick={() => setChanging(request)}
        >
          Change
        </Button>
      )}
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
      {changing && <ChangeForm request={changing} onClose={() => setChanging(undefined)} />}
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
