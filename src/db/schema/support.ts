import type { Generated } from "kysely";

/** Times are ISO instants. */
interface TicketRow {
  id: string;
  employee_id: string;
  category: string;
  summary: string;
  conversation: string | null;
  status: "open" | "answered" | "closed";
  created_at: string;
  updated_at: string;
}

interface MessageRow {
  ticket_id: string;
  position: number;
  /** Whose ticket it is. */
  employee_id: string;
  author_id: string;
  text: string;
  created_at: string;
}

export interface SupportTables {
  tickets: TicketRow;
  ticket_messages: MessageRow;
  /** Confidential. Apart from tickets, so that no query or count of tickets can meet them. */
  cases: TicketRow & { anonymous: Generated<0 | 1> };
  case_readers: {
    case_id: string;
    handler_id: string;
    /** Whose case it is. */
    employee_id: string;
    access: "reader" | "excluded";
  };
  case_messages: MessageRow;
  preferences: { employee_id: string; name: string; value: string };
  documents: {
    id: string;
    employee_id: string;
    kind: "payslip" | "employment_letter";
    month: string | null;
    /** JSON of `DocumentContent`, from which any replica makes the same file. */
    content: string;
    /** Random, so that a file left by another database is never taken for this document's. */
    file_key: string;
    status: "queued" | "running" | "ready" | "failed";
    attempts: number;
    lease_holder: string | null;
    lease_until: number;
    created_at: string;
  };
}
