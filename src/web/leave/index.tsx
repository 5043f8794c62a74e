import { CalendarDays, Users } from "lucide-react";
import { lazy, type ReactNode } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import { Beside } from "../calendar/calendar.js";
import type { Capability } from "../capability.js";
import { formatDays } from "../lib/format.js";
import { Card } from "../ui/layout.js";
import { BookingForm } from "./booking-form.js";
import "./leave.css";
import { Balances, leaveEntry, ownEntries, RequestList } from "./parts.js";

export const leave: Capability = {
  screens: [
    {
      path: "/leave",
      label: "My leave",
      icon: CalendarDays,
      section: "You",
      roles: ["employee"],
      view: lazy(() => import("./my-leave.js")),
    },
    {
      path: "/team",
      label: "Team",
      icon: Users,
      section: "Manage",
      roles: ["manager", "hr"],
      view: lazy(() => import("./team.js")),
    },
  ],
  cards: {
    get_leave_balance: ({ balances }) =>
      balances[0] && (
        <Card title={`Leave balance, ${balances[0].year}`} icon={CalendarDays}>
          <Balances balances={balances} />
        </Card>
      ),
    list_leave_requests: OwnLeave,
    request_leave: (request) => <OwnLeave requests={[request]} />,
    change_leave: (request) => <OwnLeave requests={[request]} />,
    record_leave: (request) => (
      <Card title="Recorded leave" icon={Users}>
        <Beside
          entries={[leaveEntry(request, request.employee, "approved")]}
          list={<RequestList requests={[request]} />}
        />
      </Card>
    ),
    who_is_out: Absences,
  },
  editors: { request_leave: BookingForm },
  suggestions: [{ icon: CalendarDays, question: "How much leave do I have left?" }],
};

function OwnLeave({ requests }: ToolOutputs["list_leave_requests"]): ReactNode {
  if (requests.length === 0) return null;
  return (
    <Card title="Your leave" icon={CalendarDays}>
      <Beside entries={ownEntries(requests)} list={<RequestList requests={requests} />} />
    </Card>
  );
}

function Absences({ start, end, out }: ToolOutputs["who_is_out"]): ReactNode {
  if (out.length === 0) return null;
  const entries = out.map((absence) => leaveEntry(absence, absence.employee, "approved"));
  return (
    <Card title="On leave" icon={Users} aside={<small>{formatDays(start, end)}</small>}>
      <Beside entries={entries} />
    </Card>
  );
}
