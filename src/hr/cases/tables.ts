import type { Generated } from "kysely";
import type { TableRules } from "../../db/tables.js";
import type { MessageRow, TicketRow } from "../tickets/tables.js";

declare module "../../db/tables.js" {
  interface Tables {
    /** Confidential. Apart from tickets, so that no query or count of tickets can meet them. */
    cases: TicketRow & { anonymous: Generated<0 | 1> };
    case_messages: MessageRow;
    case_readers: {
      case_id: string;
      handler_id: string;
      /** Whose case it is. */
      employee_id: string;
      access: "reader" | "excluded";
    };
  }
}

export const tables = {
  cases: { owner: "employee_id" },
  case_messages: { owner: "employee_id" },
  case_readers: { owner: "employee_id" },
} satisfies TableRules;
