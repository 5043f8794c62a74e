import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import type { Caller, ToolContext } from "../../pipeline/tool.js";
import { wordsInput } from "../inputs.js";
import { nameKey } from "../people/employee.js";
import type { TicketStore } from "./store.js";
import { STATUSES, type Ticket } from "./ticket.js";

const MAX_MESSAGES = 200;

export const messageInput = wordsInput(1, 2000);
export const statusInput = z.enum(STATUSES).optional();
export const pageInput = z.int().min(1).max(10_000).optional();

interface Draft {
  message: string;
  close?: boolean | undefined;
}

export const postedOutput = z.object({ status: z.enum(STATUSES), message_number: z.number() });
type Posted = z.output<typeof postedOutput>;

/** How tickets are worked. Confidential cases work alike, with their own store and their own staff. */
export class Desk {
  protected readonly noun: string = "ticket";
  protected readonly listTool: string = "list_tickets";

  constructor(readonly store: TicketStore) {}

  protected async isStaffOf(_ticket: Ticket, user: Caller): Promise<boolean> {
    return user.roles.includes("hr");
  }

  /** How the author knows the ticket's staff. */
  protected async staffName(_ticket: Ticket): Promise<string> {
    return "HR";
  }

  /** To all but its author and its staff, a ticket looks like one that does not exist. */
  async findVisible(id: string, user: Caller): Promise<Ticket> {
    const ticket = await this.store.byId(id);
    if (ticket && (ticket.employee_id === user.id || (await this.isStaffOf(ticket, user))))
      return ticket;
    throw new ToolError(
      "not_found",
      `You have no ${this.noun} ${id}.`,
      `Find the right id with ${this.listTool}.`,
    );
  }

  /** Checks a message, and words it for confirmation. */
  async previewMessage(ticket: Ticket, { message, close }: Draft, user: Caller): Promise<string> {
    await this.nextMessageNumber(ticket);
    const reader =
      ticket.employee_id === user.id ? await this.staffName(ticket) : addressee(ticket);
    const reopen = ticket.status === "closed" ? ", and reopen it" : "";
    return `Send this to ${reader} on ${this.noun} ${ticket.id}${close ? ", and close it" : reopen}:\n${message}`;
  }

  /** A message reopens a closed ticket, unless it closes it. */
  async postMessage(ticket: Ticket, { message, close }: Draft, user: Caller): Promise<Posted> {
    await this.store.hold(ticket.id);
    const number = await this.nextMessageNumber(ticket);
    const waiting = ticket.employee_id === user.id ? "open" : "answered";
    const status = close ? "closed" : waiting;
    await this.store.addMessage(ticket, user.id, message);
    await this.store.setStatus(ticket.id, status);
    return { status, message_number: number };
  }

  /** A retry is always a repeat. The same words with no request id are new once anything has happened since. */
  async messageStands(id: string, first: Posted, { requestId }: ToolContext): Promise<boolean> {
    if (requestId) return true;
    const [ticket, messages] = await Promise.all([this.store.byId(id), this.store.messagesOf(id)]);
    return ticket?.status === first.status && messages.length === first.message_number;
  }

  /** A retry is always a repeat. The same words with no request id are new once the first is closed. */
  async ticketStands(id: string, { requestId }: ToolContext): Promise<boolean> {
    return Boolean(requestId) || (await this.store.byId(id))?.status !== "closed";
  }

  /** Adds what a reworded retry says, unless the ticket says it already, letter case and spacing aside. */
  async keepNewWording(id: string, wordings: (string | undefined)[], user: Caller): Promise<void> {
    await this.store.hold(id);
    const ticket = await this.findVisible(id, user);
    for (const message of wordings) {
      if (!message) continue;
      const messages = await this.store.messagesOf(id);
      const said = [ticket.summary, ticket.conversation ?? "", ...messages.map(({ text }) => text)];
      if (said.some((text) => nameKey(text) === nameKey(message))) continue;
      await this.postMessage(ticket, { message }, user);
    }
  }

  private async nextMessageNumber({ id }: Ticket): Promise<number> {
    const { length } = await this.store.messagesOf(id);
    if (length < MAX_MESSAGES) return length + 1;
    throw new ToolError(
      "rejected",
      `${id} has reached its limit of ${MAX_MESSAGES} messages.`,
      `Offer to go on in a new ${this.noun}.`,
    );
  }
}

function addressee({ anonymous, authorLeft, authorName }: Ticket): string {
  if (anonymous) return "the anonymous author";
  return authorLeft ? `${authorName} (who has left, and cannot read it)` : authorName;
}
