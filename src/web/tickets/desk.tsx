import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Segments } from "../ui/form.js";
import { Empty } from "../ui/states.js";
import { TicketList, type TicketListProps } from "./ticket-list.js";
import { TicketThread } from "./ticket-thread.js";

// To the tools, "open" takes in those that were answered but not closed.
const STATUSES = { open: "Active", answered: "Answered", closed: "Closed" };

type Place = Pick<TicketListProps, "path" | "openId">;

/** A list beside what is open in it. A phone shows one or the other. */
export function Desk({ path, openId, children }: Place & { children: ReactNode }): ReactNode {
  return (
    <div className={`desk ${openId ? "opened" : ""}`}>
      <div className="desk-list">{children}</div>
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
