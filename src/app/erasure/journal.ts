import { type Database, readSetting, writeSetting } from "../../db/database.js";
import type { Content } from "../../db/personal-data.js";
import { hashOf } from "../../hr/people/credentials.js";
import { type Employee, nameKey } from "../../hr/people/employee.js";
import { formerNamesOf } from "../../hr/people/store.js";
import { colleaguesOf } from "../../hr/people/tables.js";
import { allTables, columnsOf, ownRows, servedBy } from "./rows.js";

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
  /** The ids of their records, such as requests and tickets. */
  references: string[];
  /** "start/end" of their records, by which a list of absences shows one with no id. */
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
  const { id } = person;
  const others = await colleaguesOf(database, id);
  const staff = [...others.filter(({ role }) => role === "hr").map((hr) => hr.id), ...handlers];
  const everCalled = [person, ...(await formerNamesOf(database, id))];

  async function toName(name: string): Promise<Name> {
    const key = nameKey(name);
    const alike = others.filter((other) => nameKey(other.name).includes(key));
    const namesakes = alike.filter((other) => nameKey(other.name) === key);
    const knowBoth: (string | null)[] = [...staff];
    for (const namesake of namesakes)
      knowBoth.push(namesake.id, namesake.manager_id, ...(await servedBy(database, namesake.id)));
    return {
      name,
      longerNames: alike.filter((other) => !namesakes.includes(other)).map((other) => other.name),
      knownOnlyTo:
        namesakes.length > 0
          ? (await servedBy(database, id)).filter((other) => !knowBoth.includes(other))
          : null,
    };
  }
  const names: Name[] = [];
  for (const name of new Set(everCalled.map((each) => each.name))) names.push(await toName(name));

  const emails = everCalled
    .flatMap(({ email }) => email ?? [])
    .filter((email) => !others.some((other) => other.email === email));

  const references: string[] = [];
  const absences: string[] = [];
  const texts: string[] = [];
  const readers = new Set(staff);
  for (const table of allTables()) {
    if (columnsOf(table, "reference", "words", "person", "author").length === 0) continue;
    for (const row of await ownRows(database, table, id)) {
      const held = (...contents: Content[]): string[] =>
        columnsOf(table, ...contents).flatMap((column) => (row[column] as string | null) ?? []);
      references.push(...held("reference"));
      if (held("author").every((author) => author === id)) texts.push(...held("words"));
      if (table.period) absences.push(table.period.map((day) => row[day]).join("/"));
      for (const reader of held("person", "author")) if (reader !== id) readers.add(reader);
    }
  }
  return { id, names, emails, references, absences, texts, readers: [...readers] };
}

/** How far the latest erasure of an id has come, so that one which was cut short can go on. */
export type Erasure = {
  /** Random. It tells whoever has the id after this erasure from whoever had it before. */
  epoch: string;
} & ({ stage: "scrubbing"; traces: Traces } | { stage: "compacting" | "done" });

const settingFor = (id: string): string => `erasure:${hashOf(id)}`;

export async function readErasure(database: Database, id: string): Promise<Erasure | undefined> {
  const stored = await readSetting(database, settingFor(id));
  return stored === undefined ? undefined : (JSON.parse(stored) as Erasure);
}

export function saveErasure(database: Database, id: string, erasure: Erasure): Promise<void> {
  return writeSetting(database, settingFor(id), JSON.stringify(erasure));
}
