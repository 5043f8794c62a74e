import { type SelectQueryBuilder, sql } from "kysely";
import type { Clock } from "../../common/clock.js";
import { nextId } from "../../db/counters.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import type { Employee } from "../people/employee.js";
import { toEmployee } from "../people/store.js";
import type { Listing, Page, Ticket, Tickets } from "./ticket.js";

/** Tickets and cases are stored alike, each in tables of its own. */
interface Series {
  table: "tickets" | "cases";
  messageTable: "ticket_messages" | "case_messages";
  newId(): Promise<string>;
}

export function ticketStore(database: Database, clock: Clock): Tickets {
  const newId = (): Promise<string> => nextId(database, "HR");
  return deskStore(database, clock, { table: "tickets", messageTable: "ticket_messages", newId });
}

type Selection = SelectQueryBuilder<Tables, "tickets", object>;

export function deskStore(
  database: Database,
  clock: Clock,
  { table, messageTable, newId }: Series,
): Tickets {
  const now = (): string => clock().toISOString();
  // The tables differ only in `anonymous`.
  const all = (): Selection => database.sql.selectFrom(table as "tickets");

  async function read(selection: Selection): Promise<Ticket[]> {
    const rows = await selection.selectAll().execute();
    if (rows.length === 0) return [];
    const ids = rows.map((row) => row.employee_id);
    const people = await database.sql
      .selectFrom("employees")
      .selectAll()
      .where("id", "in", ids)
      .execute();
    const authors = new Map(people.map((person) => [person.id, toEmployee(person, clock())]));
    return rows.map((row) => toTicket(row, authors.get(row.employee_id)));
  }

  async function pageOf(
    selection: Selection,
    { statuses, offset, limit }: Listing,
    order: (matching: Selection) => Selection,
  ): Promise<Page> {
    const matching = selection.where("status", "in", statuses);
    const { total } = await matching
      .select((eb) => eb.fn.countAll<number>().as("total"))
      .executeTakeFirstOrThrow();
    return { tickets: await read(order(matching).limit(limit).offset(offset)), total };
  }

  return {
    async create({ employeeId, anonymous, ...words }) {
      const id = await newId();
      const times = { created_at: now(), updated_at: now() };
      await database.sql
        .insertInto(table)
        .values({
          id,
          employee_id: employeeId,
          ...words,
          status: "open",
          ...times,
          ...(anonymous && { anonymous: 1 }),
        })
        .execute();
      return id;
    },
    byId: async (id) => (await read(all().where("id", "=", id)))[0],
    hold: (id) => database.lock(`${table}:${id}`),
    async messagesOf(id) {
      const rows = await database.sql
        .selectFrom(messageTable)
        .leftJoin("employees", "employees.id", "author_id")
        .select(["author_id", "name", "text", "created_at"])
        .where("ticket_id", "=", id)
        .orderBy("position")
        .execute();
      return rows.map((row) => ({
        authorId: row.author_id,
        authorName: row.name ?? row.author_id,
        text: row.text,
        createdAt: new Date(row.created_at),
      }));
    },
    async addMessage(ticket, authorId, text) {
      await database.sql
        .insertInto(messageTable)
        .values({
          ticket_id: ticket.id,
          position: database.sql
            .selectFrom(messageTable)
            .select((eb) => eb.fn.countAll<number>().as("count"))
            .where("ticket_id", "=", ticket.id),
          employee_id: ticket.employeeId,
          author_id: authorId,
          text,
          created_at: now(),
        })
        .execute();
    },
    async setStatus(id, status) {
      await database.sql
        .updateTable(table)
        .set({ status, updated_at: now() })
        .where("id", "=", id)
        .execute();
    },
    raisedBy: (employeeId, listing) =>
      pageOf(all().where("employee_id", "=", employeeId), listing, (own) => byAge(own, "desc")),
    async queueFor(staffId, listing, among) {
      if (among?.length === 0) return { tickets: [], total: 0 };
      const others = all().where("employee_id", "!=", staffId);
      return pageOf(among ? others.where("id", "in", among) : others, listing, (queue) =>
        listing.statuses.includes("closed")
          ? byAge(queue, "desc")
          : byAge(queue.orderBy(sql`status = 'answered'`), "asc"),
      );
    },
  };
}

function byAge(selection: Selection, direction: "asc" | "desc"): Selection {
  return selection
    .orderBy("created_at", direction)
    .orderBy(sql`length(id)`, direction)
    .orderBy("id", direction);
}

function toTicket(
  row: Tables["tickets"] & { anonymous?: 0 | 1 },
  author: Employee | undefined,
): Ticket {
  return {
    id: row.id,
    employeeId: row.employee_id,
    employeeName: author?.name ?? row.employee_id,
    authorLeft: author?.status === "left",
    anonymous: row.anonymous === 1,
    category: row.category,
    summary: row.summary,
    conversation: row.conversation,
    status: row.status,
    createdAt: new Date(row.created_at),
    updatedAt: new Date(row.updated_at),
  };
}
