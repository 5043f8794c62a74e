import { CircleCheck, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { lastDayOf, monthOf } from "../../common/dates.js";
import type { ToolOutputs } from "../../hr/index.js";
import { sentence } from "../lib/format.js";
import { useSession } from "../lib/http.js";
import { useTool } from "../lib/tools.js";
import { ConfirmWrite, Field } from "../ui/form.js";
import { Button, Card, Dialog, Page } from "../ui/layout.js";
import { Empty, Loaded, Notice } from "../ui/states.js";
import { RecordForm } from "./forms.js";
import { MonthCard } from "./month-card.js";
import { leaveEntry, type LeaveRequest, RequestList } from "./parts.js";

const DECISIONS = ["reject", "approve"] as const;

export default function Team(): ReactNode {
  const { user } = useSession();
  const [month, setMonth] = useState(monthOf(user.today));
  const [recording, setRecording] = useState(false);
  const pending = useTool("list_team_requests");
  const absent = useTool("who_is_out", { start: `${month}-01`, end: lastDayOf(month) });
  const leave = [
    ...(pending.data?.requests ?? []).map((one) => leaveEntry(one, one.employee, "pending")),
    ...(absent.data?.out ?? []).map((one) => leaveEntry(one, one.employee, "approved")),
  ];
  const where = user.roles.includes("hr") ? "the company" : "your team";
  const record = (
    <Button onClick={() => setRecording(true)}>
      <Plus /> Record leave
    </Button>
  );
  return (
    <Page
      title="Team"
      lead={`Requests that you can decide, and who is away in ${where}.`}
      actions={record}
    >
      <div className="columns planner">
        <div className="stack">
          <Card title="Pending requests">
            <Loaded from={pending}>{(list) => <Pending {...list} onShow={setMonth} />}</Loaded>
          </Card>
          <AfterLeaving today={user.today} />
        </div>
        <MonthCard
          label="Team calendar"
          month={month}
          onMonth={setMonth}
          source={absent}
          leave={leave}
        >
          {absent.data?.more && (
            <Notice tone="warn">
              Only the first {absent.data.out.length} absences are shown. Ask in the chat who is out
              on a given day.
            </Notice>
          )}
        </MonthCard>
      </div>
      {recording && (
        <RecordForm
          onClose={() => setRecording(false)}
          onBooked={(start) => {
            setRecording(false);
            setMonth(monthOf(start));
          }}
        />
      )}
    </Page>
  );
}

/** Leave ahead that a leaving date cancelled or cut short, which would otherwise just vanish. */
function AfterLeaving({ today }: { today: string }): ReactNode {
  const approved = useTool("list_team_requests", { status: "approved" });
  const cancelled = useTool("list_team_requests", { status: "cancelled" });
  const requests = [approved, cancelled]
    .flatMap(({ data }) => data?.requests ?? [])
    .filter(({ reason, end }) => reason && end >= today);
  if (requests.length === 0) return null;
  return (
    <Card title="Changed by a leaving date">
      <RequestList requests={requests} />
    </Card>
  );
}

type PendingProps = ToolOutputs["list_team_requests"] & { onShow(month: string): void };

function Pending({ requests, more, onShow }: PendingProps): ReactNode {
  const [deciding, setDeciding] = useState<{ request_id: string; decision: string }>();
  const close = (): void => setDeciding(undefined);
  const controls = ({ request_id, start }: LeaveRequest): ReactNode => (
    <>
      <button type="button" className="link" onClick={() => onShow(monthOf(start))}>
        Show on calendar
      </button>
      {DECISIONS.map((decision) => (
        <Button
          key={decision}
          className={decision === "approve" ? "small primary" : "small"}
          aria-label={`${sentence(decision)} ${request_id}`}
          onClick={() => setDeciding({ request_id, decision })}
        >
          {sentence(decision)}
        </Button>
      ))}
    </>
  );
  return (
    <>
      {requests.length === 0 ? (
        <Empty icon={CircleCheck} title="Nothing is waiting for you" />
      ) : (
        <RequestList requests={requests} aside={controls} />
      )}
      {more && <small>More will appear as you decide these.</small>}
      {deciding && (
        <Dialog title={`${sentence(deciding.decision)} this request?`} onClose={close}>
          <ConfirmWrite
            tool="decide_leave"
            args={deciding}
            action={sentence(deciding.decision)}
            onBack={close}
            onDone={close}
          >
            <Field label="Note to them (optional)">
              <input name="note" />
            </Field>
          </ConfirmWrite>
        </Dialog>
      )}
    </>
  );
}
