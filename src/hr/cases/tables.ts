import type { Generated } from "kysely";
import type { Database } from "../../db/database.js";
import type { TableRules } from "../../db/personal-data.js";
import type { AuditRecord } from "../../pipeline/step.js";
import { type MessageRow, tables as ticketTables } from "../tickets/tables.js";
import type { TicketRow } from "../tickets/ticket.js";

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
  cases: {
    columns: ticketTables.tickets.columns,
    // An open case stays as it was written: a name in it may be what is being looked into.
    onlyWhere: { summary: "status = 'closed'", conversation: "status = 'closed'" },
    export: "confidential",
    disclose({ cases = [], case_messages = [] }, readable) {
      const shown = cases.filter(({ id, anonymous }) => readable.includes(id) && !anonymous);
      const messages = case_messages.filter((row) => shown.some(({ id }) => id === row.ticket_id));
      return shown.length > 0 ? { cases: shown, case_messages: messages } : {};
    },
    async whyNotErase(database, id) {
      const theirs = database.sql.selectFrom("cases").select("id").where("employee_id", "=", id);
      // Held until the erasure commits, so that no reply reopens one meanwhile.
      for (const found of await theirs.execute()) await database.lock(`cases:${found.id}`);
      const open = await theirs.where("status", "!=", "closed").executeTakeFirst();
      return (
        open &&
        `${id} cannot be erased while a confidential case that involves them is open. Nothing was changed. Try again once it is closed.`
      );
    },
  },
  case_messages: {
    columns: ticketTables.ticket_messages.columns,
    onlyWhere: { text: "ticket_id in (select id from cases where status = 'closed')" },
    export: "confidential",
  },
  // A reader's row is kept, as nobody's: a case with no rows at all would go to every handler.
  case_readers: {
    columns: { case_id: "plain", handler_id: "person", employee_id: "owner" },
    // Being left out of a case stays, or importing them again could open a case about them to them.
    onlyWhere: { handler_id: "access = 'reader'" },
    export: "confidential",
    // A confirmation that waits must not let the id's next holder into a case.
    idFields: ["readers"],
  },
} satisfies TableRules;

/**
 * Whether the reader of `caseIds` may see a confidential audit record, if it is of one of `tools`.
 * An anonymous author's records are left out whole: their times alone could say whose they are.
 */
export async function auditSight(
  { sql }: Database,
  tools: readonly { name: string }[],
  caseIds: readonly string[],
): Promise<(record: AuditRecord) => boolean | undefined> {
  const query = sql.selectFrom("cases").select(["id", "employee_id", "anonymous"]);
  const cases = caseIds.length > 0 ? await query.where("id", "in", caseIds).execute() : [];
  const handled = new Map(cases.map((one) => [one.id, one]));
  return ({ userId, tool, outcome, args }) => {
    // An unknown tool is confidential when its name is a slip for one that is.
    if (!tools.some(({ name }) => name === tool) && outcome !== "unknown_tool") return undefined;
    const about = handled.get(String(args.case_id).trim().toUpperCase());
    return about !== undefined && !(about.anonymous && about.employee_id === userId);
  };
}
