import type { TableRules } from "../../db/personal-data.js";
import type { TicketRow } from "./ticket.js";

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
