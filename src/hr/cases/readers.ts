import type { Employee, People } from "../people/employee.js";
import type { Ticket, Tickets } from "../tickets/ticket.js";
import { mentions } from "./mentions.js";

export type Access = "reader" | "excluded";

/** What has been decided about each handler of each case. One who was named later has no entry. */
export interface Grants {
  of(caseId: string): Promise<Map<string, Access>>;
  set(
    found: Pick<Ticket, "id" | "employeeId">,
    handlerIds: string[],
    access: Access,
  ): Promise<void>;
  /** The ids of the cases that this handler was given. */
  givenTo(handlerId: string): Promise<string[]>;
  /** Other people's cases that none of `activeIds` reads and that have no entry for this handler. */
  unattended(handlerId: string, activeIds: string[]): Promise<{ id: string; words: string }[]>;
}

export interface CaseRecords {
  store: Tickets;
  grants: Grants;
  /** Those named in the settings who work here today. */
  handlers(): Promise<Employee[]>;
}

/** Today's handlers, less the case's author. */
export interface Audience {
  readers: Employee[];
  /** Left out by the author, or named in the author's words. Only the author can let them in. */
  leftOut: Employee[];
  /** Those to whom any reader may pass the case. */
  others: Employee[];
}

export async function audienceOf(records: CaseRecords, found: Ticket): Promise<Audience> {
  const [handlers, grants, words] = await Promise.all([
    records.handlers(),
    records.grants.of(found.id),
    authorsWords(records.store, found),
  ]);
  const candidates = handlers.filter(({ id }) => id !== found.employeeId);
  const accessOf = (handler: Employee): Access | undefined =>
    grants.get(handler.id) ?? (mentions(words, handler) ? "excluded" : undefined);
  const having = (access: Access | undefined): Employee[] =>
    candidates.filter((handler) => accessOf(handler) === access);
  const [readers, leftOut, others] = [having("reader"), having("excluded"), having(undefined)];
  // A case must not be lost because its handlers have gone.
  return readers.length > 0
    ? { readers, leftOut, others }
    : { readers: others, leftOut, others: [] };
}

/** The ids of the cases whose audience has this person among its readers. */
export async function casesReadBy(records: CaseRecords, personId: string): Promise<string[]> {
  const handlers = await records.handlers();
  const handler = handlers.find(({ id }) => id === personId);
  if (!handler) return [];
  const unattended = await records.grants.unattended(personId, idsOf(handlers));
  return [
    ...(await records.grants.givenTo(personId)),
    ...idsOf(unattended.filter(({ words }) => !mentions(words, handler))),
  ];
}

/** All that the author has written on a case. */
export async function authorsWords(store: Tickets, found: Ticket): Promise<string> {
  const messages = await store.messagesOf(found.id);
  const own = messages.filter(({ authorId }) => authorId === found.employeeId);
  return [found.summary, ...own.map(({ text }) => text)].join("\n");
}

export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

export function namesOf(people: readonly { name: string }[]): string {
  return new Intl.ListFormat("en-GB").format(people.map(({ name }) => name));
}

export interface Handlers {
  active: Employee[];
  /** What an operator should put right. */
  problems: string[];
}

const ABSENT = { joining: "has not started yet", left: "has left" };

/** Who receives confidential cases. It is only ever the people named, never all of HR. */
export async function findHandlers(named: readonly string[], people: People): Promise<Handlers> {
  const active: Employee[] = [];
  const problems: string[] = [];
  for (const id of new Set(named)) {
    const person = await people.byId(id);
    if (person?.status === "active") active.push(person);
    else
      problems.push(
        `Case handler "${id}" ${person ? ABSENT[person.status] : "is not an employee"}.`,
      );
  }
  if (active.length === 0) {
    problems.push(
      "The confidential route is not set up. Name active employees under confidential.handlers in hrdesk.json.",
    );
  }
  return { active, problems };
}
