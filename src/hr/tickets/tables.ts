import type { TableRules } from "../../db/tables.js";

/** Times are ISO instants. */
export interface TicketRow {
  id: string;
  employee_id: string;
  category: string;
  summary: string;
  conversation: string | null;
  status: "open" | "answered" | "closed";
  created_at: string;
  updated_at: string;
}

export interface MessageRow {
  ticket_id: string;
  position: number;
  /** Whose ticket it is. */
  employee_id: string;
  author_id: string;
  text: string;
  created_at: string;
}

declare module "../../db/tables.js" {
  interface Tables {
    tickets: TicketRow;
    ticket_messages: MessageRow;
  }
}

export const tables = {
  tickets: { owner: "employee_id" },
  ticket_messages: { owner: "employee_id" },
} satisfies TableRules;
