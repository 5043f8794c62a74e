import { CalendarDays } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { Link } from "wouter";
import type { Call } from "../chat/turns.js";
import type { Results } from "../lib/results.js";
import { CrashBoundary } from "../ui/crash-boundary.js";
import { Card } from "../ui/layout.js";
import { Balances } from "./balances.js";
import { Absences, Holidays, OwnLeave } from "./calendars.js";
import { Citations } from "./citations.js";
import { Download } from "./download.js";
import { Comparison, Payslip, YearToDate } from "./pay.js";

const CARDS: { [Name in keyof Results]?: ComponentType<Results[Name]> } = {
  get_leave_balance: ({ balances }) =>
    balances[0] && (
      <Card title={`Leave balance, ${balances[0].year}`} icon={CalendarDays}>
        <Balances balances={balances} />
      </Card>
    ),
  list_leave_requests: OwnLeave,
  request_leave: (request) => <OwnLeave requests={[request]} />,
  who_is_out: Absences,
  get_holidays: Holidays,
  get_payslip: Payslip,
  compare_payslips: Comparison,
  get_year_to_date: YearToDate,
  search_policies: Citations,
  start_document: Download,
  get_document: Download,
  raise_ticket: ({ ticket_id }) => <TicketLink id={ticket_id} />,
  report_concern: ({ case_id }) => <TicketLink id={case_id} />,
};

function TicketLink({ id }: { id: string }): ReactNode {
  return (
    <div>
      <Link href={`/tickets/${id}`} className="button">
        Open {id}
      </Link>
    </div>
  );
}

/** A result that was cut to fit would make a picture that looks whole. */
export function hasCard({ name, result }: Call): boolean {
  return Object.hasOwn(CARDS, name) && result?.ok === true && !result.truncated;
}

export function ResultCards({ calls }: { calls: Call[] }): ReactNode {
  // A model may look the same thing up twice, or start a document and then fetch it.
  const distinct = new Map(
    calls
      .filter(hasCard)
      .map((call) => [JSON.stringify(call.result?.document_id ?? call.result), call]),
  );
  return [...distinct.values()].map(({ id, name, result }) => {
    const View = CARDS[name as keyof Results] as ComponentType<object>;
    return (
      <CrashBoundary key={id} fallback={null}>
        <View {...result} />
      </CrashBoundary>
    );
  });
}
