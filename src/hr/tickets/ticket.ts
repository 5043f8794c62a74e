import { nameKey } from "../people/employee.js";

export const CATEGORIES = ["payroll", "leave", "policy", "other"] as const;

/** `open` waits for staff, and `answered` for the author. */
export const STATUSES = ["open", "answered", "closed"] as const;
export type Status = (typeof STATUSES)[number];

export const MAX_MESSAGES = 200;

export interface NewTicket {
  employeeId: string;
  category: string;
  summary: string;
  /** The hand-off summary, which the author saw before it was sent. */
  conversation: string | null;
  /** For a case: its handlers are not told who the author is. */
  anonymous?: boolean;
}

/** A ticket or a confidential case. Staff are HR agents for the one, and handlers for the other. */
export interface Ticket extends NewTicket {
  id: string;
  employeeName: string;
  authorLeft: boolean;
  status: Status;
  createdAt: Date;
  updatedAt: Date;
}

export interface Message {
  authorId: string;
  authorName: string;
  text: string;
  createdAt: Date;
}

export interface Page {
  tickets: Ticket[];
  total: number;
}

export interface Listing {
  statuses: readonly Status[];
  offset: number;
  limit: number;
}

export interface Tickets {
  /** Returns the new id. */
  create(ticket: NewTicket): Promise<string>;
  byId(id: string): Promise<Ticket | undefined>;
  /** Keeps other writers from this ticket until the current write ends. */
  hold(id: string): Promise<void>;
  /** Oldest first. */
  messagesOf(id: string): Promise<Message[]>;
  addMessage(ticket: Ticket, authorId: string, text: string): Promise<void>;
  setStatus(id: string, status: Status): Promise<void>;
  /** Newest first. */
  raisedBy(employeeId: string, listing: Listing): Promise<Page>;
  /** Everyone else's: those that wait for staff first, then the oldest. Closed ones, newest first. */
  queueFor(staffId: string, listing: Listing, among?: readonly string[]): Promise<Page>;
}

/** To anyone who asks for open tickets, an answered one is still open. */
export function statusesMeant(asked: Status | undefined): readonly Status[] {
  if (!asked) return STATUSES;
  return asked === "open" ? ["open", "answered"] : [asked];
}

/** A message reopens a closed ticket, unless it closes it. */
export function statusAfterMessage(ticket: Ticket, authorId: string, close = false): Status {
  if (close) return "closed";
  return authorId === ticket.employeeId ? "open" : "answered";
}

/** Whether these words are on the ticket already, letter case and spacing aside. */
export function alreadySays(ticket: Ticket, messages: readonly Message[], words: string): boolean {
  return [ticket.summary, ticket.conversation ?? "", ...messages.map(({ text }) => text)].some(
    (text) => nameKey(text) === nameKey(words),
  );
}
