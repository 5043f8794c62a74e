import { z } from "zod";
import { dateIn } from "../../common/clock.js";
import { escapeMarkdown } from "../../common/text.js";
import type { Caller } from "../../pipeline/tool.js";
import { type Desk, postedOutput } from "./desk.js";
import {
  type Listing,
  type Page,
  type Status,
  STATUSES,
  statusesMeant,
  type Ticket,
} from "./ticket.js";

// A full page of either fits in the result budget, which would otherwise cut off the newest.
const TICKETS_PER_PAGE = 20;
const MESSAGES_PER_PAGE = 8;
const SUMMARY_IN_LISTS = 300;
const ANONYMOUS = "Anonymous";

export const headingOutput = z.object({
  category: z.string(),
  status: z.enum(STATUSES),
  summary: z.string(),
  raised_by: z.string().optional().describe("Absent on the caller's own"),
  author_left: z.boolean().optional(),
  anonymous: z.boolean().optional(),
  raised_on: z.string(),
  updated_on: z.string(),
});

export const detailOutput = headingOutput.extend({
  conversation: z.string().optional(),
  messages: z.array(z.object({ from: z.string(), on: z.string(), text: z.string() })),
  next_page: z.number().optional().describe("Holds older messages"),
});

export const pagingOutput = z.object({ total: z.number(), next_page: z.number().optional() });

type Heading = z.output<typeof headingOutput>;
type Detail = z.output<typeof detailOutput>;
type Paging = z.output<typeof pagingOutput>;

export function listing(status: Status | undefined, page = 1): Listing {
  const offset = (page - 1) * TICKETS_PER_PAGE;
  return { statuses: statusesMeant(status), offset, limit: TICKETS_PER_PAGE };
}

export function showPaging({ total }: Page, page = 1): Paging {
  return { total, ...(total > page * TICKETS_PER_PAGE && { next_page: page + 1 }) };
}

export function showHeading(ticket: Ticket, user: Caller): Heading {
  const letters = [...ticket.summary];
  return {
    category: ticket.category,
    status: ticket.status,
    summary:
      letters.length > SUMMARY_IN_LISTS
        ? `${letters.slice(0, SUMMARY_IN_LISTS).join("")}…`
        : ticket.summary,
    ...(ticket.employeeId !== user.id && showAuthor(ticket)),
    ...(ticket.anonymous && { anonymous: true }),
    raised_on: dateIn(user.timeZone, ticket.createdAt),
    updated_on: dateIn(user.timeZone, ticket.updatedAt),
  };
}

/** Even that an anonymous author has left could say who it is. */
function showAuthor(ticket: Ticket): Pick<Heading, "raised_by" | "author_left"> {
  if (ticket.anonymous) return { raised_by: ANONYMOUS };
  return {
    raised_by: `${ticket.employeeName} (${ticket.employeeId})`,
    ...(ticket.authorLeft && { author_left: true }),
  };
}

/** The first page holds the newest messages. */
export async function showDetail(
  { store }: Desk,
  ticket: Ticket,
  user: Caller,
  page = 1,
): Promise<Detail> {
  const messages = await store.messagesOf(ticket.id);
  const end = Math.max(0, messages.length - (page - 1) * MESSAGES_PER_PAGE);
  const start = Math.max(0, end - MESSAGES_PER_PAGE);
  return {
    ...showHeading(ticket, user),
    summary: ticket.summary,
    ...(ticket.conversation && { conversation: ticket.conversation }),
    messages: messages.slice(start, end).map(({ authorId, authorName, createdAt, text }) => ({
      from: ticket.anonymous && authorId === ticket.employeeId ? ANONYMOUS : authorName,
      on: dateIn(user.timeZone, createdAt),
      text,
    })),
    ...(start > 0 && { next_page: page + 1 }),
  };
}

function renderHeading(id: string, heading: Heading): string {
  const left = heading.author_left ? ", who has left," : "";
  const named = heading.raised_by ? ` by ${escapeMarkdown(heading.raised_by)}${left}` : "";
  const by = heading.anonymous ? " anonymously" : named;
  return `**${id}** (${heading.category}, ${heading.status}), raised${by} on ${heading.raised_on}: ${escapeMarkdown(heading.summary)}`;
}

export function renderList(
  title: string,
  entries: readonly (readonly [id: string, heading: Heading])[],
  total: number,
): string {
  if (total === 0) return `${title}: none.`;
  const shown = entries.length < total ? ` (${entries.length} of ${total})` : "";
  const lines = entries.map(([id, heading]) => `- ${renderHeading(id, heading)}`);
  return `${title}${shown}:\n\n${lines.join("\n")}`;
}

export function renderDetail(id: string, detail: Detail): string {
  const messages = detail.messages.map(
    ({ from, on, text }) => `- **${escapeMarkdown(from)}**, ${on}: ${escapeMarkdown(text)}`,
  );
  return [
    renderHeading(id, detail),
    detail.conversation && `From the conversation: ${escapeMarkdown(detail.conversation)}`,
    detail.next_page && "The latest messages:",
    messages.join("\n") || "There are no replies yet.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const ticketListOutput = pagingOutput.extend({
  tickets: z.array(headingOutput.extend({ ticket_id: z.string() })),
});

export type TicketList = z.output<typeof ticketListOutput>;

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

export const replyOutput = postedOutput.extend({ ticket_id: z.string() });

export type Reply = z.output<typeof replyOutput>;
