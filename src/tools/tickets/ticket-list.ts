import { z } from "zod";
import type { Page } from "../../hr/tickets/ticket.js";
import type { Caller } from "../../runtime/tool.js";
import { headingOutput, pagingOutput, renderList, showHeading, showPaging } from "./views.js";

export const ticketListOutput = pagingOutput.extend({
  tickets: z.array(headingOutput.extend({ ticket_id: z.string() })),
});

type TicketList = z.output<typeof ticketListOutput>;

export function showTicketList(found: Page, user: Caller, page: number | undefined): TicketList {
  return {
    tickets: found.tickets.map((ticket) => ({
      ticket_id: ticket.id,
      ...showHeading(ticket, user),
    })),
    ...showPaging(found, page),
  };
}

export function renderTicketList(title: string, { tickets, total }: TicketList): string {
  return renderList(
    title,
    tickets.map((ticket) => [ticket.ticket_id, ticket]),
    total,
  );
}
