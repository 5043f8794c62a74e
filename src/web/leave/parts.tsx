import type { ReactNode } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import type { Entry } from "../calendar/calendar.js";
import { counted, formatDays, formatNumber } from "../lib/format.js";
import { Bar, Legend, Status } from "../ui/marks.js";

export type LeaveRequest = ToolOutputs["list_leave_requests"]["requests"][number];
type TeamRequest = ToolOutputs["list_team_requests"]["requests"][number];
type Balance = ToolOutputs["get_leave_balance"]["balances"][number];

const sizeOf = ({ available, pending, taken }: Balance): number =>
  Math.max(available, 0) + pending + Math.max(taken, 0);

/** Balances in one unit share a scale, so that their bars can be compared. */
export function Balances({ balances }: ToolOutputs["get_leave_balance"]): ReactNode {
  return (
    <>
      <ul className="stack">
        {balances.map(({ leave_type, unit, available, pending, taken }) => {
          const alike = balances.filter((other) => other.unit === unit);
          const used = [
            pending > 0 && `${formatNumber(pending)} pending`,
            taken > 0 && `${formatNumber(taken)} used`,
            taken < 0 && `${formatNumber(-taken)} given back`,
          ].filter(Boolean);
          return (
            <li key={leave_type} className="meter">
              <span>
                {leave_type} {used.length > 0 && <small>· {used.join(", ")}</small>}
              </span>
              <span>
                <strong>{counted(available, unit === "hours" ? "hour" : "day")}</strong>{" "}
                <small>left</small>
              </span>
              <Bar parts={{ available, pending, taken }} whole={Math.max(...alike.map(sizeOf))} />
            </li>
          );
        })}
      </ul>
      <Legend labels={{ available: "Available", pending: "Pending", taken: "Used or booked" }} />
    </>
  );
}

interface RequestListProps {
  requests: (LeaveRequest & Partial<Pick<TeamRequest, "employee" | "replaces">>)[];
  /** What stands beside each request. By default, its status. */
  aside?(request: LeaveRequest): ReactNode;
}

export function RequestList({ requests, aside }: RequestListProps): ReactNode {
  const rows = requests.map((request) => {
    const { employee, leave_type, request_id, note, decision_note, reason } = request;
    const { change, replaces, recorded_by } = request;
    return (
      <li key={request_id} className="row wrap request">
        <div className="grow">
          <p>
            <strong>{employee ?? leave_type}</strong>{" "}
            <small>{employee ? `${leave_type} · ${request_id}` : request_id}</small>
          </p>
          <p className="muted">{wordDates(request)}</p>
          {replaces && <p className="muted">In place of the approved {wordDates(replaces)}</p>}
          {change && (
            <p className="muted">
              {change.status === "pending" ? "Change waiting for approval" : "Change rejected"}:{" "}
              {wordDates(change)}
            </p>
          )}
          {recorded_by && <p className="muted">Recorded by {recorded_by}</p>}
          {reason && <p className="muted">{reason}</p>}
          {note && <p className="verbatim">“{note}”</p>}
          {decision_note && <p className="verbatim">Your approver wrote: “{decision_note}”</p>}
        </div>
        <div className="row">{aside ? aside(request) : <Status of={request.status} />}</div>
      </li>
    );
  });
  return <ul className="rows">{rows}</ul>;
}

export type Dates = Pick<LeaveRequest, "start" | "end" | "half_days">;

export function leaveEntry(dates: Dates, name: string, kind: Entry["kind"]): Entry {
  const { start, end, half_days = [] } = dates;
  const labelOn = (day: string): string => {
    const half = half_days.find(({ date }) => date === day);
    return half ? `${name}, ${half.part}` : name;
  };
  const label = start === end ? labelOn(start) : name;
  return { start, end, kind, labelOn, label: kind === "pending" ? `${label} (pending)` : label };
}

/** One's own leave on a calendar, with the dates that it may move to. */
export function ownEntries(requests: LeaveRequest[]): Entry[] {
  return requests
    .filter(isLive)
    .flatMap(({ change, leave_type, status, ...dates }) => [
      leaveEntry(dates, leave_type, status),
      ...(change?.status === "pending" ? [leaveEntry(change, leave_type, "pending")] : []),
    ]);
}

export function isLive(request: LeaveRequest): request is LeaveRequest & { status: Entry["kind"] } {
  return request.status === "approved" || request.status === "pending";
}

/** "6 – 10 Nov 2026 · 2.5 days". */
function wordDates({
  start,
  end,
  days,
  hours,
}: Pick<LeaveRequest, "start" | "end" | "days" | "hours">): string {
  const length = hours === undefined ? counted(days, "day") : counted(hours, "hour");
  return `${formatDays(start, end)} · ${length}`;
}
