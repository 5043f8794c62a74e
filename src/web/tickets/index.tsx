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
  links: {
    raise_ticket: ({ outputs }) => <TicketLinks ids={outputs.map((one) => one.ticket_id)} />,
  },
  editors: { raise_ticket: TicketFields },
};

export function TicketLinks({ ids }: { ids: string[] }): ReactNode {
  return (
    <div className="row wrap">
      {[...new Set(ids)].map((id) => (
        <Link key={id} href={`/tickets/${id}`} className="button">
          Open {id}
        </Link>
      ))}
    </div>
  );
}
