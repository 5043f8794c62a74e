import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link } from "wouter";
import type { ToolOutputs } from "../../hr/index.js";
import { formatDay, sentence } from "../lib/format.js";
import { callTool } from "../lib/tools.js";
import { Segments } from "../ui/form.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded, OnRequest } from "../ui/states.js";
import { TicketThread } from "./thread.js";
import "./tickets.css";

// To the tools, "open" takes in those that were answered but not closed.
const STATUSES = { open: "Active", answered: "Answered", closed: "Closed" };

type Place = Pick<TicketListProps, "path" | "openId">;

/** A list beside what is open in it. A phone shows one or the other. */
export function Desk({ path, openId, children }: Place & { children: ReactNode }): ReactNode {
  return (
    <div className={`columns desk ${openId ? "opened" : ""}`}>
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

export function Queue(props: Place & Pick<TicketListProps, "kind">): ReactNode {
  const [status, setStatus] = useState<keyof typeof STATUSES>("open");
  const none = `No ${STATUSES[status].toLowerCase()} ${props.kind}`;
  return (
    <Desk {...props}>
      <Segments label="Status" options={STATUSES} value={status} onChange={setStatus} />
      <TicketList
        key={status}
        {...props}
        whose="queue"
        status={status}
        empty={<Empty icon={MessagesSquare} title={none} />}
      />
    </Desk>
  );
}

type TicketHeading = Omit<ToolOutputs["list_tickets"]["tickets"][number], "ticket_id">;

interface Listed {
  entries: (TicketHeading & { id: string })[];
  next: number | undefined;
}

async function fetchPage({ kind, whose, status }: TicketListProps, page: number): Promise<Listed> {
  if (kind === "cases") {
    const list = (await callTool("get_cases", { status, page }))[whose];
    const entries = list?.cases.map((one) => ({ ...one, id: one.case_id })) ?? [];
    return { entries, next: list?.next_page };
  }
  const tool = whose === "own" ? "list_tickets" : "list_ticket_queue";
  const { tickets, next_page } = await callTool(tool, { status, page });
  return { entries: tickets.map((one) => ({ ...one, id: one.ticket_id })), next: next_page };
}

interface TicketListProps {
  kind: "tickets" | "cases";
  whose: "own" | "queue";
  status?: TicketHeading["status"];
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
  const { kind, whose, status, path, openId, page = 1 } = props;
  const list = useSWR([kind, whose, status, page], () => fetchPage(props, page));
  const heading = props.title && <h2 className="nav-heading">{props.title}</h2>;
  return (
    <Loaded from={list}>
      {({ entries, next }) => (
        <>
          {page === 1 && (entries.length === 0 ? props.empty : heading)}
          {entries.map(({ id, ...ticket }) => (
            <Link
              key={id}
              href={`${path}/${id}`}
              className="stack ticket-link"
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
          {next && (
            <OnRequest label="Show more">
              <TicketList {...props} page={next} />
            </OnRequest>
          )}
        </>
      )}
    </Loaded>
  );
}
