import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link } from "wouter";
import type { ToolOutputs } from "../../hr/index.js";
import { formatDay, sentence } from "../lib/format.js";
import { callTool } from "../lib/tools.js";
import { Segments } from "../ui/form.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded } from "../ui/states.js";
import { TicketThread } from "./thread.js";
import "./tickets.css";

// To the tools, "open" takes in those that were answered but not closed.
const STATUSES = { open: "Active", answered: "Answered", closed: "Closed" };

type Place = Pick<TicketListProps, "path" | "openId">;

/** A list beside what is open in it. A phone shows one or the other. */
export function Desk({ path, openId, children }: Place & { children: ReactNode }): ReactNode {
  return (
    <div className={`desk ${openId ? "opened" : ""}`}>
      <div className="stack desk-list">{children}</div>
      {openId ? (
        <TicketThread key={openId} id={openId} back={path} />
      ) : (
        <div className="desk-idle">
          <Empty icon={MessagesSquare} title="Nothing is open">
            Pick one from the list to read it and reply.
          </Empty>
        </div>
      )}
    </div>
  );
}

export function Queue(props: Place & { source: "ticketQueue" | "caseQueue" }): ReactNode {
  const [status, setStatus] = useState<keyof typeof STATUSES>("open");
  const noun = props.source === "caseQueue" ? "cases" : "tickets";
  return (
    <Desk {...props}>
      <Segments label="Status" options={STATUSES} value={status} onChange={setStatus} />
      <TicketList
        key={status}
        {...props}
        status={status}
        empty={
          <Empty icon={MessagesSquare} title={`No ${STATUSES[status].toLowerCase()} ${noun}`} />
        }
      />
    </Desk>
  );
}

type TicketHeading = Omit<ToolOutputs["list_tickets"]["tickets"][number], "ticket_id">;

interface Listed {
  entries: (TicketHeading & { id: string })[];
  next: number | undefined;
}

type Filter = { status?: TicketHeading["status"]; page: number };

async function tickets(
  tool: "list_tickets" | "list_ticket_queue",
  filter: Filter,
): Promise<Listed> {
  const list = await callTool(tool, filter);
  return {
    entries: list.tickets.map((one) => ({ ...one, id: one.ticket_id })),
    next: list.next_page,
  };
}

async function cases(whose: "own" | "queue", filter: Filter): Promise<Listed> {
  const list = (await callTool("get_cases", filter))[whose];
  return {
    entries: list?.cases.map((one) => ({ ...one, id: one.case_id })) ?? [],
    next: list?.next_page,
  };
}

const SOURCES = {
  ownTickets: (filter: Filter) => tickets("list_tickets", filter),
  ticketQueue: (filter: Filter) => tickets("list_ticket_queue", filter),
  ownCases: (filter: Filter) => cases("own", filter),
  caseQueue: (filter: Filter) => cases("queue", filter),
};

interface TicketListProps {
  source: keyof typeof SOURCES;
  status?: Filter["status"];
  /** The screen's path, and the id that is open on it. */
  path: string;
  openId: string | undefined;
  /** Shown only above a list that has entries. */
  title?: string;
  empty?: ReactNode;
  page?: number;
}

/** One page, followed on request by the next. */
export function TicketList(props: TicketListProps): ReactNode {
  const { source, status, path, openId, page = 1 } = props;
  const list = useSWR([source, status, page], () => SOURCES[source]({ status, page }));
  const heading = props.title && <h2 className="nav-heading">{props.title}</h2>;
  const [more, setMore] = useState(false);
  return (
    <Loaded from={list}>
      {({ entries, next }) => (
        <>
          {page === 1 && (entries.length === 0 ? props.empty : heading)}
          {entries.map(({ id, ...ticket }) => (
            <Link
              key={id}
              href={`${path}/${id}`}
              className="ticket-link"
              aria-current={id === openId || undefined}
            >
              <span className="row">
                <strong className="grow clip">
                  {ticket.raised_by ?? sentence(ticket.category)}
                </strong>
                {ticket.author_left && <span className="badge">Has left</span>}
                <Status of={ticket.status} />
              </span>
              <span className="excerpt">{ticket.summary}</span>
              <small>
                {id} · {formatDay(ticket.updated_on)}
              </small>
            </Link>
          ))}
          {next && more && <TicketList {...props} page={next} />}
          {next && !more && (
            <button type="button" className="button" onClick={() => setMore(true)}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
