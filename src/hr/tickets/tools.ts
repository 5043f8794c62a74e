import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../pipeline/tool.js";
import { idInput, wordsInput } from "../inputs.js";
import { type Desk, messageInput, pageInput, postedOutput, statusInput } from "./desk.js";
import type { Page } from "./store.js";
import { CATEGORIES, type Ticket } from "./ticket.js";
import {
  detailOutput,
  headingOutput,
  pagingOutput,
  renderDetail,
  renderHeading,
  renderList,
  showDetail,
  showHeading,
} from "./views.js";

const ticketIdInput = idInput(/^HR-\d{4,9}$/, "HR-0000", "A ticket id looks like HR-0000");

const raisedOutput = z.object({ ticket_id: z.string(), category: z.enum(CATEGORIES) });

export function raiseTicket(desk: Desk): Tool<"raise_ticket", z.output<typeof raisedOutput>> {
  return defineTool({
    name: "raise_ticket",
    description:
      "Opens a ticket with HR. Use when the employee asks for a person, or no other tool solves their problem. Never for harassment, misconduct or other confidential matters (report_concern).",
    input: z.strictObject({
      category: z.enum(CATEGORIES),
      summary: wordsInput(10, 300),
      conversation: wordsInput(1, 2000)
        .optional()
        .describe("What was asked and found so far, so that HR need not ask again"),
    }),
    effect: "write",
    transactional: true,
    group: "tickets",
    audited: ["category"],
    output: raisedOutput,
    preview: ({ category, summary, conversation }) => ({
      description: [
        `Raise a ticket with HR (${category}): ${summary}`,
        ...(conversation ? [`HR will also see this from our conversation:\n${conversation}`] : []),
      ].join("\n"),
    }),
    async run({ category, summary, conversation = null }, { user }) {
      const id = await desk.store.create({ employee_id: user.id, category, summary, conversation });
      return { ticket_id: id, category };
    },
    sameWhen: ({ category }) => category,
    onDuplicate: ({ summary, conversation }, first, { user }) =>
      desk.keepNewWording(first.ticket_id, [summary, conversation], user),
    stillStands: (first, context) => desk.ticketStands(first.ticket_id, context),
    render: ({ ticket_id, category }) =>
      `Your ticket **${ticket_id}** (${category}) is with HR. Ask me about it at any time to see their reply.`,
  });
}

const listOutput = pagingOutput.extend({
  tickets: z.array(headingOutput.extend({ ticket_id: z.string() })),
});

type TicketList = z.output<typeof listOutput>;

function showTickets({ tickets, ...paging }: Page, user: Caller): TicketList {
  const shown = tickets.map((ticket) => ({ ticket_id: ticket.id, ...showHeading(ticket, user) }));
  return { tickets: shown, ...paging };
}

function renderTickets(title: string, { tickets, total }: TicketList): string {
  const headings = tickets.map((ticket) => renderHeading(ticket.ticket_id, ticket));
  return renderList(title, headings, total);
}

export function listTickets({ store }: Desk): Tool<"list_tickets", TicketList> {
  return defineTool({
    name: "list_tickets",
    description: "The employee's own HR tickets and their status. For replies, use get_ticket.",
    input: z.strictObject({ status: statusInput, page: pageInput }),
    effect: "read",
    group: "tickets",
    audited: ["status", "page"],
    output: listOutput,
    run: async (args, { user }) => showTickets(await store.raisedBy(user.id, args), user),
    render: (list, { status }) =>
      renderTickets(status ? `Your ${status} tickets` : "Your tickets", list),
  });
}

const ticketOutput = detailOutput.extend({ ticket_id: z.string() });

export function getTicket(desk: Desk): Tool<"get_ticket", z.output<typeof ticketOutput>> {
  return defineTool({
    name: "get_ticket",
    description: "One ticket with its replies. Use when its id is known.",
    input: z.strictObject({ ticket_id: ticketIdInput, page: pageInput }),
    effect: "read",
    group: "tickets",
    audited: ["ticket_id", "page"],
    output: ticketOutput,
    async run({ ticket_id, page }, { user }) {
      const ticket = await desk.findVisible(ticket_id, user);
      return { ticket_id, ...(await showDetail(desk, ticket, user, page)) };
    },
    render: (detail) => renderDetail(detail.ticket_id, detail),
  });
}

const replyOutput = postedOutput.extend({ ticket_id: z.string() });

type Reply = z.output<typeof replyOutput>;

export function replyToTicket(desk: Desk): Tool<"reply_to_ticket", Reply> {
  async function findOwn(id: string, user: Caller): Promise<Ticket> {
    const ticket = await desk.findVisible(id, user);
    if (ticket.employee_id === user.id) return ticket;
    throw new ToolError("forbidden", `${id} is not your own ticket.`, "Use answer_ticket.");
  }
  return defineTool({
    name: "reply_to_ticket",
    description:
      "Adds the employee's message to their own ticket, reopening it if closed. Not for a new problem.",
    input: z.strictObject({ ticket_id: ticketIdInput, message: messageInput }),
    effect: "write",
    transactional: true,
    group: "tickets",
    audited: ["ticket_id"],
    output: replyOutput,
    preview: async (args, { user }) => ({
      description: await desk.previewMessage(await findOwn(args.ticket_id, user), args, user),
    }),
    async run(args, { user }) {
      const ticket = await findOwn(args.ticket_id, user);
      return { ticket_id: ticket.id, ...(await desk.postMessage(ticket, args, user)) };
    },
    stillStands: (first, context) => desk.messageStands(first.ticket_id, first, context),
    render: ({ ticket_id }) => `Your reply is on **${ticket_id}**, which now waits for HR.`,
  });
}

async function findToWork(desk: Desk, id: string, user: Caller): Promise<Ticket> {
  const ticket = await desk.findVisible(id, user);
  if (ticket.employee_id !== user.id) return ticket;
  throw new ToolError(
    "forbidden",
    `${id} is your own ticket, so another HR agent has to work it.`,
    "To add to it as its author, use reply_to_ticket.",
  );
}

export function listTicketQueue({ store }: Desk): Tool<"list_ticket_queue", TicketList> {
  return defineTool({
    name: "list_ticket_queue",
    description:
      "For HR: other people's tickets, longest waiting first. Not the caller's own (list_tickets).",
    input: z.strictObject({ status: statusInput.describe("Default: open"), page: pageInput }),
    effect: "read",
    group: "inbox",
    roles: ["hr"],
    audited: ["status", "page"],
    output: listOutput,
    run: async (args, { user }) => showTickets(await store.queueFor(user.id, args), user),
    render: (list, { status = "open" }) => renderTickets(`The queue's ${status} tickets`, list),
  });
}

export function answerTicket(desk: Desk): Tool<"answer_ticket", Reply> {
  return defineTool({
    name: "answer_ticket",
    description: "For HR: answers an employee's ticket, and closes it if asked to.",
    input: z.strictObject({
      ticket_id: ticketIdInput,
      message: messageInput,
      close: z.boolean().optional(),
    }),
    effect: "write",
    transactional: true,
    group: "inbox",
    roles: ["hr"],
    audited: ["ticket_id", "close"],
    output: replyOutput,
    async preview(args, { user }) {
      const ticket = await findToWork(desk, args.ticket_id, user);
      return { description: await desk.previewMessage(ticket, args, user) };
    },
    async run(args, { user }) {
      const ticket = await findToWork(desk, args.ticket_id, user);
      return { ticket_id: ticket.id, ...(await desk.postMessage(ticket, args, user)) };
    },
    stillStands: (first, context) => desk.messageStands(first.ticket_id, first, context),
    render: ({ ticket_id, status }) =>
      `Your answer is on **${ticket_id}**, which is now ${status}.`,
  });
}

const closedOutput = z.object({ ticket_id: z.string(), status: z.literal("closed") });

export function closeTicket(desk: Desk): Tool<"close_ticket", z.output<typeof closedOutput>> {
  async function findToClose(id: string, user: Caller): Promise<Ticket> {
    const ticket = await findToWork(desk, id, user);
    if (ticket.status !== "closed") return ticket;
    throw new ToolError("rejected", `${id} is already closed.`, "Nothing is left to do.");
  }
  return defineTool({
    name: "close_ticket",
    description:
      "For HR: closes an employee's ticket with no message. With one, use answer_ticket.",
    input: z.strictObject({ ticket_id: ticketIdInput }),
    effect: "write",
    transactional: true,
    group: "inbox",
    roles: ["hr"],
    audited: ["ticket_id"],
    output: closedOutput,
    async preview({ ticket_id }, { user }) {
      const { authorName, summary } = await findToClose(ticket_id, user);
      return { description: `Close ticket ${ticket_id} from ${authorName}: ${summary}` };
    },
    async run({ ticket_id }, { user }) {
      await desk.store.hold(ticket_id);
      await findToClose(ticket_id, user);
      await desk.store.setStatus(ticket_id, "closed");
      return { ticket_id, status: "closed" };
    },
    stillStands: async (first) => (await desk.store.byId(first.ticket_id))?.status === "closed",
    render: ({ ticket_id }) => `**${ticket_id}** is closed. A reply from its author reopens it.`,
  });
}
