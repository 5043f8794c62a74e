import type { TableRules } from "../../db/personal-data.js";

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
  tickets: {
    columns: {
      id: "reference",
      employee_id: "owner",
      category: "plain",
      summary: "words",
      conversation: "text",
    },
  },
  ticket_messages: {
    columns: { ticket_id: "plain", employee_id: "owner", author_id: "author", text: "words" },
  },
} satisfies TableRules;
