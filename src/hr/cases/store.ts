import { randomInt } from "node:crypto";
import type { ExpressionBuilder, SelectQueryBuilder } from "kysely";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { TicketStore } from "../tickets/store.js";
import type { Ticket } from "../tickets/ticket.js";

// No vowels or look-alikes: an id spells no word and can be read out.
const ID_CHARACTERS = "23456789BCDFGHJKMNPQRSTVWXZ";

export class CaseStore extends TicketStore {
  protected override readonly table = "cases";
  protected override readonly messageTable = "case_messages";

  /** Random, so that ids do not tell how many cases there are. */
  protected override async newId(): Promise<string> {
    const character = (): string => ID_CHARACTERS.charAt(randomInt(ID_CHARACTERS.length));
    return `CASE-${Array.from({ length: 8 }, character).join("")}`;
  }
}

export type Access = Tables["case_readers"]["access"];
type Case = Pick<Ticket, "id" | "employee_id">;
type Entries = SelectQueryBuilder<Tables, "cases" | "case_readers", object>;

function entriesOf(eb: ExpressionBuilder<Tables, "cases">): Entries {
  return eb.selectFrom("case_readers").select("case_id").whereRef("case_id", "=", "cases.id");
}

/** What has been decided about each handler of each case. One who was named later has no entry. */
export class Grants {
  constructor(private readonly database: Database) {}

  async of(caseId: string): Promise<Map<string, Access>> {
    const rows = await this.database.sql
      .selectFrom("case_readers")
      .select(["handler_id", "access"])
      .where("case_id", "=", caseId)
      .execute();
    return new Map(rows.map((row) => [row.handler_id, row.access]));
  }

  async set({ id, employee_id }: Case, handlerIds: string[], access: Access): Promise<void> {
    for (const handler_id of handlerIds) {
      await this.database.sql
        .insertInto("case_readers")
        .values({ case_id: id, employee_id, handler_id, access })
        .onConflict((conflict) =>
          conflict.columns(["case_id", "handler_id"]).doUpdateSet({ access }),
        )
        .execute();
    }
  }

  /** The ids of the cases that this handler was given. */
  async givenTo(handlerId: string): Promise<string[]> {
    const rows = await this.database.sql
      .selectFrom("case_readers")
      .select("case_id")
      .where("handler_id", "=", handlerId)
      .where("access", "=", "reader")
      .execute();
    return rows.map((row) => row.case_id);
  }

  /** Other people's cases that none of `activeIds` reads and that have no entry for this handler. */
  async unattended(
    handlerId: string,
    activeIds: string[],
  ): Promise<{ id: string; words: string }[]> {
    const rows = await this.database.sql
      .selectFrom("cases")
      .where("cases.employee_id", "!=", handlerId)
      .where((eb) => {
        const own = entriesOf(eb).where("handler_id", "=", handlerId);
        const readers = entriesOf(eb).where("access", "=", "reader");
        return eb.not(
          eb.or([eb.exists(own), eb.exists(readers.where("handler_id", "in", activeIds))]),
        );
      })
      .leftJoin("case_messages", (join) =>
        join.onRef("ticket_id", "=", "cases.id").onRef("author_id", "=", "cases.employee_id"),
      )
      .select(["id", "summary", "text"])
      .execute();
    const words = new Map<string, string>();
    for (const { id, summary, text } of rows)
      words.set(id, `${words.get(id) ?? summary}\n${text ?? ""}`);
    return Array.from(words, ([id, words]) => ({ id, words }));
  }
}

/**
 * A case from before readers were stored was read by every handler, so it keeps these ones.
 * A migration cannot do this, because the handlers are not in the database.
 */
export async function nameReadersOfOldCases(
  database: Database,
  handlerIds: readonly string[],
): Promise<void> {
  const old = await database.sql
    .selectFrom("cases")
    .select(["id", "employee_id"])
    .where((eb) => eb.not(eb.exists(entriesOf(eb))))
    .execute();
  // With nobody to name, every start would take the write lock for nothing.
  if (!old.some(({ employee_id }) => handlerIds.some((id) => id !== employee_id))) return;
  await database.transaction(async () => {
    for (const found of old) {
      const readers = handlerIds.filter((id) => id !== found.employee_id);
      await new Grants(database).set(found, readers, "reader");
    }
  });
}
