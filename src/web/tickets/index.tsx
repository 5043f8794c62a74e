import { Inbox, Ticket } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { Link } from "wouter";
import type { Capability } from "../capability.js";
import { TicketFields } from "./ticket-form.js";

export const tickets: Capability = {
  screens: [
    {
      path: "/tickets",
      label: "My tickets",
      icon: Ticket,
      section: "You",
      roles: ["employee"],
      view: lazy(() => import("./my-tickets.js")),
    },
    {
      path: "/inbox",
      label: "Inbox",
      icon: Inbox,
      section: "Manage",
      roles: ["hr"],
      view: lazy(() => import("./inbox.js")),
    },
  ],
  cards: { raise_ticket: ({ ticket_id }) => <TicketLink id={ticket_id} /> },
  editors: { raise_ticket: TicketFields },
};

export function TicketLink({ id }: { id: string }): ReactNode {
  return (
    <div>
      <Link href={`/tickets/${id}`} className="button">
        Open {id}
      </Link>
    </div>
  );
}
