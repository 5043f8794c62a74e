import { type SelectQueryBuilder, sql } from "kysely";
import type { Clock } from "../../common/dates.js";
import { nextId } from "../../db/counters.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { toEmployee } from "../people/store.js";
import type { MessageRow } from "./tables.js";
import { type Status, STATUSES, type Ticket } from "./ticket.js";

// A full page fits in the result budget, which would otherwise cut off the newest.
const TICKETS_PER_PAGE = 20;

type NewTicket = Pick<Ticket, "employee_id" | "category" | "summary"> &
  Partial<Pick<Ticket, "conversation">>;
type Selection = SelectQueryBuilder<Tables, "tickets", object>;

interface Listing {
  status?: Status | undefined;
  page?: number | undefined;
}

export interface Page {
  tickets: Ticket[];
  total: number;
  next_page?: number;
}

/** Cases are stored in the same way, in tables of their own. */
export class TicketStore {
  protected readonly table: "tickets" | "cases" = "tickets";
  protected readonly messageTable: "ticket_messages" | "case_messages" = "ticket_messages";

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Returns the new id. */
  async create(ticket: NewTicket, { anonymous = false } = {}): Promise<string> {
    const id = await this.newId();
    const now = this.clock().toISOString();
    const row = { ...ticket, id, status: "open", created_at: now, updated_at: now } as const;
    await this.database.sql
      .insertInto(this.table)
      .values({ ...row, ...(anonymous && { anonymous: 1 }) })
      .execute();
    return id;
  }

  async byId(id: string): Promise<Ticket | undefined> {
    const [ticket] = await this.read(this.all().where("id", "=", id));
    return ticket;
  }

  /** Keeps other writers from this ticket until the current write ends. */
  hold(id: string): Promise<void> {
    return this.database.lock(`${this.table}:${id}`);
  }

  /** Oldest first, each with its author's name. */
  messagesOf(id: string): Promise<(MessageRow & { name: string | null })[]> {
    return this.database.sql
      .selectFrom(this.messageTable)
      .leftJoin("employees", "employees.id", "author_id")
      .selectAll(this.messageTable)
      .select("name")
      .where("ticket_id", "=", id)
      .orderBy("position")
      .execute();
  }

  async addMessage(ticket: Ticket, authorId: string, text: string): Promise<void> {
    await this.database.sql
      .insertInto(this.messageTable)
      .values({
        ticket_id: ticket.id,
        position: this.database.sql
          .selectFrom(this.messageTable)
          .select((eb) => eb.fn.countAll<number>().as("count"))
          .where("ticket_id", "=", ticket.id),
        employee_id: ticket.employee_id,
        author_id: authorId,
        text,
        created_at: this.clock().toISOString(),
      })
      .execute();
  }

  async setStatus(id: string, status: Status): Promise<void> {
    await this.database.sql
      .updateTable(this.table)
      .set({ status, updated_at: this.clock().toISOString() })
      .where("id", "=", id)
      .execute();
  }

  /** Newest first. */
  raisedBy(employeeId: string, listing: Listing): Promise<Page> {
    return this.pageOf(byAge(this.all().where("employee_id", "=", employeeId), "desc"), listing);
  }

  /** Everyone else's: those that wait for staff first, then the oldest. Closed ones, newest first. */
  async queueFor(
    staffId: string,
    { status = "open", page }: Listing,
    among?: readonly string[],
  ): Promise<Page> {
    if (among?.length === 0) return { tickets: [], total: 0 };
    const others = this.all().where("employee_id", "!=", staffId);
    const queue = among ? others.where("id", "in", among) : others;
    const ordered =
      status === "closed"
        ? byAge(queue, "desc")
        : byAge(queue.orderBy(sql`status = 'answered'`), "asc");
    return this.pageOf(ordered, { status, page });
  }

  protected newId(): Promise<string> {
    return nextId(this.database, "HR");
  }

  private all(): Selection {
    // The tables differ only in `anonymous`.
    return this.database.sql.selectFrom(this.table as "tickets");
  }

  private async pageOf(ordered: Selection, { status, page = 1 }: Listing): Promise<Page> {
    const matching = ordered.where("status", "in", statusesMeant(status));
    const { total } = await matching
      .clearOrderBy()
      .select((eb) => eb.fn.countAll<number>().as("total"))
      .executeTakeFirstOrThrow();
    const offset = (page - 1) * TICKETS_PER_PAGE;
    const tickets = await this.read(matching.limit(TICKETS_PER_PAGE).offset(offset));
    return { tickets, total, ...(total > page * TICKETS_PER_PAGE && { next_page: page + 1 }) };
  }

  private async read(selection: Selection): Promise<Ticket[]> {
    const rows = await selection.selectAll().execute();
    if (rows.length === 0) return [];
    const ids = rows.map((row) => row.employee_id);
    const people = await this.database.sql
      .selectFrom("employees")
      .selectAll()
      .where("id", "in", ids)
      .execute();
    const authors = new Map(people.map((person) => [person.id, toEmployee(person, this.clock())]));
    return rows.map((row) => ({
      ...row,
      authorName: authors.get(row.employee_id)?.name ?? row.employee_id,
      authorLeft: authors.get(row.employee_id)?.status === "left",
      anonymous: "anonymous" in row && row.anonymous === 1,
    }));
  }
}

/** To anyone who asks for open tickets, an answered one is still open. */
function statusesMeant(asked: Status | undefined): readonly Status[] {
  if (!asked) return STATUSES;
  return asked === "open" ? ["open", "answered"] : [asked];
}

function byAge(selection: Selection, direction: "asc" | "desc"): Selection {
  return selection
    .orderBy("created_at", direction)
    .orderBy(sql`length(id)`, direction)
    .orderBy("id", direction);
}
