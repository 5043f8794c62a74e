import { sql } from "kysely";
import type { Database } from "../../db/database.js";
import { type Employee, nameKey } from "../../hr/people/employee.js";
import { formerNamesOf } from "../../hr/people/store.js";

export interface Name {
  name: string;
  /** Other people's names that hold this one, as "Mary Ann Lee" holds "Ann Lee". */
  longerNames: string[];
  /** Null when nobody shares the name. Otherwise those to whom it can only have meant this person. */
  knownOnlyTo: string[] | null;
}

/** What a person is known by in other people's data, read before their own rows go. */
export interface Traces {
  id: string;
  /** Today's and earlier ones. */
  names: Name[];
  /** Likewise, less any that somebody else has too. */
  emails: string[];
  /** The ids of their leave requests, tickets, cases and documents. */
  references: string[];
  /** "start/end" of their leave, which a list of absences shows with no id. */
  absences: string[];
  /** What they wrote, and who could read it, and so paste it into a chat. */
  texts: string[];
  readers: string[];
}

export async function tracesOf(
  database: Database,
  person: Employee,
  handlers: readonly string[],
): Promise<Traces> {
  const { id, managerId } = person;
  const db = database.sql;
  const others = await db
    .selectFrom("employees")
    .select(["id", "name", "email", "role", "manager_id"])
    .where("id", "!=", id)
    .execute();
  const hr = others.filter(({ role }) => role === "hr").map((other) => other.id);
  const everCalled = [person, ...(await formerNamesOf(database, id))];

  async function toName(name: string): Promise<Name> {
    const key = nameKey(name);
    const alike = others.filter((other) => nameKey(other.name).includes(key));
    const namesakes = alike.filter((other) => nameKey(other.name) === key);
    const knowBoth = new Set<string | null>([...hr, ...handlers]);
    for (const namesake of namesakes) {
      for (const other of [
        namesake.id,
        namesake.manager_id,
        ...(await served(database, namesake.id)),
      ])
        knowBoth.add(other);
    }
    return {
      name,
      longerNames: alike.filter((other) => !namesakes.includes(other)).map((other) => other.name),
      knownOnlyTo:
        namesakes.length > 0
          ? (await served(database, id)).filter((other) => !knowBoth.has(other))
          : null,
    };
  }
  const names: Name[] = [];
  for (const name of new Set(everCalled.map((each) => each.name))) names.push(await toName(name));

  const leave = await db
    .selectFrom("leave_requests")
    .selectAll()
    .where("employee_id", "=", id)
    .execute();
  const { rows: written } = await sql<{ reference: string; text: string | null }>`
    select id as reference, summary as text from tickets where employee_id = ${id}
    union select id, summary from cases where employee_id = ${id}
    union select ticket_id, text from ticket_messages where employee_id = ${id} and author_id = ${id}
    union select ticket_id, text from case_messages where employee_id = ${id} and author_id = ${id}
    union select id, note from leave_requests where employee_id = ${id}
    union select id, null from documents where employee_id = ${id}`.execute(db);

  return {
    id,
    names,
    emails: everCalled
      .flatMap(({ email }) => email ?? [])
      .filter((email) => !others.some((other) => other.email === email)),
    references: [...new Set(written.map(({ reference }) => reference))],
    absences: leave.map(({ start_date, end_date }) => `${start_date}/${end_date}`),
    texts: written.flatMap(({ text }) => text ?? []),
    readers: [...hr, ...handlers, ...(managerId ? [managerId] : [])],
  };
}

/** Those who have seen a person's name as their manager, or on their own request, ticket or case. */
async function served(database: Database, id: string): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from employees where manager_id = ${id}
    union select employee_id from leave_requests where decided_by = ${id}
    union select employee_id from ticket_messages where author_id = ${id}
    union select employee_id from case_messages where author_id = ${id}
    union select employee_id from case_readers where handler_id = ${id}`.execute(database.sql);
  return rows.map((row) => row.id);
}
