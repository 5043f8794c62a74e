export const CATEGORIES = ["payroll", "leave", "policy", "other"] as const;

/** `open` waits for staff, and `answered` for the author. */
export const STATUSES = ["open", "answered", "closed"] as const;
export type Status = (typeof STATUSES)[number];

/** Times are ISO instants. */
export interface TicketRow {
  id: string;
  employee_id: string;
  category: string;
  summary: string;
  /** The hand-off summary, which the author saw before it was sent. */
  conversation: string | null;
  status: Status;
  created_at: string;
  updated_at: string;
}

/** A ticket or a confidential case. Staff are HR agents for the one, and handlers for the other. */
export interface Ticket extends TicketRow {
  authorName: string;
  authorLeft: boolean;
  /** For a case: its handlers are not told who the author is. */
  anonymous: boolean;
}
