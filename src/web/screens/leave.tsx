import { CalendarDays, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isLive, leaveEntry } from "../leave/entries.js";
import { MonthCard } from "../leave/month-card.js";
import { RequestForm } from "../leave/request-form.js";
import { RequestRow } from "../leave/request-row.js";
import { monthOf } from "../lib/dates.js";
import type { Results } from "../lib/results.js";
import { useSession } from "../lib/session.js";
import { isMissing, useTool } from "../lib/tools.js";
import { Balances } from "../results/balances.js";
import { ConfirmWrite } from "../ui/confirm-write.js";
import { Dialog } from "../ui/dialog.js";
import { Card, Page } from "../ui/layout.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded, Notice } from "../ui/states.js";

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
    <button type="button" className="button primary" onClick={() => setRequesting(true)}>
      <Plus /> Request leave
    </button>
  );
  return (
    <Page title="My leave" lead="Your balances, requests and holidays." actions={create}>
      <div className="planner">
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

function Requests({ requests, more }: Results["list_leave_requests"]): ReactNode {
  const { today } = useSession().user;
  const [cancelling, setCancelling] = useState<string>();
  const close = (): void => setCancelling(undefined);
  if (requests.length === 0) {
    return (
      <Empty icon={CalendarDays} title="No requests yet">
        Book time off here, or just ask in the chat.
      </Empty>
    );
  }
  return (
    <>
      <ul className="rows">
        {requests.map((request) => (
          <RequestRow key={request.request_id} request={request}>
            <Status of={request.status} />
            {isLive(request) && (request.status === "pending" || request.end >= today) && (
              <button
                type="button"
                className="button small"
                aria-label={`Cancel ${request.request_id}`}
                onClick={() => setCancelling(request.request_id)}
              >
                Cancel
              </button>
            )}
          </RequestRow>
        ))}
      </ul>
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
