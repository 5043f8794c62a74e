import { z } from "zod";
import { dateIn } from "../../common/dates.js";
import { escapeMarkdown } from "../../common/text.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Desk } from "./desk.js";
import { STATUSES, type Ticket } from "./ticket.js";

// A full page fits in the result budget, which would otherwise cut off the newest.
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

export function showHeading(ticket: Ticket, user: Caller): Heading {
  const letters = [...ticket.summary];
  return {
    category: ticket.category,
    status: ticket.status,
    summary:
      letters.length > SUMMARY_IN_LISTS
        ? `${letters.slice(0, SUMMARY_IN_LISTS).join("")}…`
        : ticket.summary,
    ...(ticket.employee_id !== user.id && showAuthor(ticket)),
    ...(ticket.anonymous && { anonymous: true }),
    raised_on: dateIn(user.timeZone, new Date(ticket.created_at)),
    updated_on: dateIn(user.timeZone, new Date(ticket.updated_at)),
  };
}

/** Even that an anonymous author has left could say who it is. */
function showAuthor(ticket: Ticket): Pick<Heading, "raised_by" | "author_left"> {
  if (ticket.anonymous) return { raised_by: ANONYMOUS };
  return {
    raised_by: `${ticket.authorName} (${ticket.employee_id})`,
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
    messages: messages.slice(start, end).map(({ author_id, name, created_at, text }) => ({
      from: ticket.anonymous && author_id === ticket.employee_id ? ANONYMOUS : (name ?? author_id),
      on: dateIn(user.timeZone, new Date(created_at)),
      text,
    })),
    ...(start > 0 && { next_page: page + 1 }),
  };
}

export function renderHeading(id: string, heading: Heading): string {
  const left = heading.author_left ? ", who has left," : "";
  const named = heading.raised_by ? ` by ${escapeMarkdown(heading.raised_by)}${left}` : "";
  const by = heading.anonymous ? " anonymously" : named;
  return `**${id}** (${heading.category}, ${heading.status}), raised${by} on ${heading.raised_on}: ${escapeMarkdown(heading.summary)}`;
}

export function renderList(title: string, headings: readonly string[], total: number): string {
  if (total === 0) return `${title}: none.`;
  const shown = headings.length < total ? ` (${headings.length} of ${total})` : "";
  return `${title}${shown}:\n\n${headings.map((heading) => `- ${heading}`).join("\n")}`;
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
