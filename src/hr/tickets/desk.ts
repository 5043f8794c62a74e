import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import type { Caller, ToolContext } from "../../pipeline/tool.js";
import { idInput, wordsInput } from "../inputs.js";
import {
  alreadySays,
  MAX_MESSAGES,
  statusAfterMessage,
  STATUSES,
  type Ticket,
  type Tickets,
} from "./ticket.js";

export const ticketIdInput = idInput(/^HR-\d{4,9}$/, "HR-0000", "A ticket id looks like HR-0000");

export const messageInput = wordsInput(1, 2000);
export const statusInput = z.enum(STATUSES).optional();
export const pageInput = z.int().min(1).max(10_000).optional();

/** Tickets and confidential cases work alike, each with its own store and its own staff. */
export interface Desk {
  store: Tickets;
  noun: "ticket" | "case";
  isStaffOf(ticket: Ticket, user: Caller): Promise<boolean>;
  /** How the author knows the ticket's staff. */
  staffName(ticket: Ticket): Promise<string>;
  listTool: string;
}

export interface Draft {
  message: string;
  close?: boolean | undefined;
}

export const postedOutput = z.object({ status: z.enum(STATUSES), message_number: z.number() });
export type Posted = z.output<typeof postedOutput>;

/** To all but its author and its staff, a ticket looks like one that does not exist. */
export async function findVisible(desk: Desk, id: string, user: Caller): Promise<Ticket> {
  const ticket = await desk.store.byId(id);
  if (ticket && (ticket.employeeId === user.id || (await desk.isStaffOf(ticket, user))))
    return ticket;
  throw new ToolError(
    "not_found",
    `You have no ${desk.noun} ${id}.`,
    `Find the right id with ${desk.listTool}.`,
  );
}

/** Checks a message, and words it for confirmation. */
export async function previewMessage(
  desk: Desk,
  ticket: Ticket,
  { message, close }: Draft,
  user: Caller,
): Promise<string> {
  await nextMessageNumber(desk, ticket);
  const reader = ticket.employeeId === user.id ? await desk.staffName(ticket) : addressee(ticket);
  const reopen = ticket.status === "closed" ? ", and reopen it" : "";
  return `Send this to ${reader} on ${desk.noun} ${ticket.id}${close ? ", and close it" : reopen}:\n${message}`;
}

function addressee({ anonymous, authorLeft, employeeName }: Ticket): string {
  if (anonymous) return "the anonymous author";
  return authorLeft ? `${employeeName} (who has left, and cannot read it)` : employeeName;
}

export async function postMessage(
  desk: Desk,
  ticket: Ticket,
  { message, close }: Draft,
  user: Caller,
): Promise<Posted> {
  await desk.store.hold(ticket.id);
  const number = await nextMessageNumber(desk, ticket);
  const status = statusAfterMessage(ticket, user.id, close);
  await desk.store.addMessage(ticket, user.id, message);
  await desk.store.setStatus(ticket.id, status);
  return { status, message_number: number };
}

async function nextMessageNumber({ store, noun }: Desk, { id }: Ticket): Promise<number> {
  const { length } = await store.messagesOf(id);
  if (length < MAX_MESSAGES) return length + 1;
  throw new ToolError(
    "rejected",
    `${id} has reached its limit of ${MAX_MESSAGES} messages.`,
    `Offer to go on in a new ${noun}.`,
  );
}

/** A retry is always a repeat. The same words with no request id are new once anything has happened since. */
export async function messageStands(
  { store }: Desk,
  id: string,
  first: Posted,
  { requestId }: ToolContext,
): Promise<boolean> {
  if (requestId) return true;
  const [ticket, messages] = await Promise.all([store.byId(id), store.messagesOf(id)]);
  return ticket?.status === first.status && messages.length === first.message_number;
}

/** A retry is always a repeat. The same words with no request id are new once the first is closed. */
export async function ticketStands(
  { store }: Desk,
  id: string,
  { requestId }: ToolContext,
): Promise<boolean> {
  return Boolean(requestId) || (await store.byId(id))?.status !== "closed";
}

/** Adds what a reworded retry says, unless the ticket says it already. */
export async function keepNewWording(
  desk: Desk,
  id: string,
  wordings: readonly (string | undefined)[],
  user: Caller,
): Promise<void> {
  await desk.store.hold(id);
  const ticket = await findVisible(desk, id, user);
  for (const message of wordings) {
    if (message && !alreadySays(ticket, await desk.store.messagesOf(id), message)) {
      await postMessage(desk, ticket, { message }, user);
    }
  }
}
