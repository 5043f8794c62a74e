import { z } from "zod";
import { ToolError } from "../../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import {
  type Desk,
  findVisible,
  messageInput,
  messageStands,
  pageInput,
  postMessage,
  previewMessage,
  statusInput,
  ticketIdInput,
} from "../desk.js";
import type { Ticket } from "../ticket.js";
import {
  listing,
  renderTicketList,
  type Reply,
  replyOutput,
  showTicketList,
  type TicketList,
  ticketListOutput,
} from "../views.js";

async function findToWork(desk: Desk, id: string, user: Caller): Promise<Ticket> {
  const ticket = await findVisible(desk, id, user);
  if (ticket.employeeId !== user.id) return ticket;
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
    output: ticketListOutput,
    run: async ({ status = "open", page }, { user }) =>
      showTicketList(await store.queueFor(user.id, listing(status, page)), user, page),
    render: (list, { status = "open" }) => renderTicketList(`The queue's ${status} tickets`, list),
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
      return { description: await previewMessage(desk, ticket, args, user) };
    },
    async run(args, { user }) {
      const ticket = await findToWork(desk, args.ticket_id, user);
      return { ticket_id: ticket.id, ...(await postMessage(desk, ticket, args, user)) };
    },
    stillStands: (first, context) => messageStands(desk, first.ticket_id, first, context),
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
      const { employeeName, summary } = await findToClose(ticket_id, user);
      return { description: `Close ticket ${ticket_id} from ${employeeName}: ${summary}` };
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
