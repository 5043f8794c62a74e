import { randomInt } from "node:crypto";
import type { ExpressionBuilder, SelectQueryBuilder } from "kysely";
import type { Clock } from "../../common/clock.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { deskStore } from "../tickets/store.js";
import type { Tickets } from "../tickets/ticket.js";
import type { Grants } from "./readers.js";

// No vowels or look-alikes: an id spells no word and can be read out.
const CASE_ID_CHARACTERS = "23456789BCDFGHJKMNPQRSTVWXZ";

/** Case ids are random, so that they do not tell how many there are. */
export function caseStore(database: Database, clock: Clock): Tickets {
  const character = (): string => CASE_ID_CHARACTERS.charAt(randomInt(CASE_ID_CHARACTERS.length));
  const newId = async (): Promise<string> =>
    `CASE-${Array.from({ length: 8 }, character).join("")}`;
  return deskStore(database, clock, { table: "cases", messageTable: "case_messages", newId });
}

type Entries = SelectQueryBuilder<Tables, "cases" | "case_readers", object>;

function entriesOf(eb: ExpressionBuilder<Tables, "cases">): Entries {
  return eb.selectFrom("case_readers").select("case_id").whereRef("case_id", "=", "cases.id");
}

export function grantStore(database: Database): Grants {
  return {
    async of(caseId) {
      const rows = await database.sql
        .selectFrom("case_readers")
        .select(["handler_id", "access"])
        .where("case_id", "=", caseId)
        .execute();
      return new Map(rows.map((row) => [row.handler_id, row.access]));
    },
    async set({ id, employeeId }, handlerIds, access) {
      for (const handler_id of handlerIds) {
        await database.sql
          .insertInto("case_readers")
          .values({ case_id: id, employee_id: employeeId, handler_id, access })
          .onConflict((conflict) =>
            conflict.columns(["case_id", "handler_id"]).doUpdateSet({ access }),
          )
          .execute();
      }
    },
    async givenTo(handlerId) {
      const rows = await database.sql
        .selectFrom("case_readers")
        .select("case_id")
        .where("handler_id", "=", handlerId)
        .where("access", "=", "reader")
        .execute();
      return rows.map((row) => row.case_id);
    },
    async unattended(handlerId, activeIds) {
      const rows = await database.sql
        .selectFrom("cases")
        .where("cases.employee_id", "!=", handlerId)
        .where((eb) =>
          eb.not(
            eb.or([
              eb.exists(entriesOf(eb).where("handler_id", "=", handlerId)),
              eb.exists(
                entriesOf(eb).where("access", "=", "reader").where("handler_id", "in", activeIds),
              ),
            ]),
          ),
        )
        .leftJoin("case_messages", (join) =>
          join.onRef("ticket_id", "=", "cases.id").onRef("author_id", "=", "cases.employee_id"),
        )
        .select(["id", "summary", "text"])
        .execute();
      const words = new Map<string, string>();
      for (const { id, summary, text } of rows)
        words.set(id, `${words.get(id) ?? summary}\n${text ?? ""}`);
      return Array.from(words, ([id, words]) => ({ id, words }));
    },
  };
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
    .select(["id", "employee_id as employeeId"])
    .where((eb) => eb.not(eb.exists(entriesOf(eb))))
    .execute();
  // With nobody to name, every start would take the write lock for nothing.
  if (!old.some(({ employeeId }) => handlerIds.some((id) => id !== employeeId))) return;
  await database.transaction(async () => {
    for (const found of old) {
      const readers = handlerIds.filter((id) => id !== found.employeeId);
      await grantStore(database).set(found, readers, "reader");
    }
  });
}
