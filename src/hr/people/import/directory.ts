import { BadRow, listOf, quoted } from "../../../import/findings.js";
import { type Cell, textOf, wordsOf } from "../../../import/table/cell.js";
import type { Row, Table } from "../../../import/table/table.js";
import { keyOfName, wordsOfName } from "./names.js";

export interface Person {
  id: string;
  name: string;
  email: string | null;
}

export type PersonField = "id" | "name" | "firstName" | "lastName" | "email";

/** Splits "Anjali Menon (012)". */
export function nameAndId(text: string): { name: string; id?: string } {
  const [, name, id] = /^(.+?) ?[([]([^\s()[\]]*\d[^\s()[\]]*)[)\]]$/.exec(text) ?? [];
  return name && id ? { name: name.replace(/ \(on leave\)$/i, ""), id } : { name: text };
}

/** The name in a row, from one column or from two. */
export function nameIn(table: Table<PersonField>, row: Row): string {
  const parts = [table.text(row, "firstName"), table.text(row, "lastName")].filter(
    // Systems that demand a surname are given a full stop for people who have none.
    (part) => part && part !== ".",
  );
  return parts.length === 2 ? parts.join(" ") : table.text(row, "name") || parts.join("");
}

/** A word that more people share than this tells nobody apart. */
const MOST_NAMESAKES = 500;

const withoutZeros = (id: string): string => id.replace(/^0+(?=\d+$)/, "");

/** Finds people by the ways in which files refer to them. */
export class Directory<P extends Person> {
  private readonly byId = new Map<string, P>();
  private readonly byKey = new Map<string, P[]>();

  constructor(people: Iterable<P>) {
    for (const person of people) {
      this.byId.set(person.id, person);
      this.index(`digits ${withoutZeros(person.id)}`, person);
      this.index(`name ${keyOfName(person.name)}`, person);
      for (const word of wordsOfName(person.name)) this.index(`word ${word}`, person);
      if (person.email) this.index(`email ${person.email}`, person);
    }
  }

  /**
   * A spreadsheet turns 007 into 7. That finds 007 when the cell is a number, or when the row's
   * name agrees; otherwise ids are opaque text.
   */
  withId(cell: Cell, name = ""): P | undefined {
    const id = textOf(cell);
    const exact = this.byId.get(id);
    if (exact && typeof cell === "string") return exact;
    const padded = this.byKey.get(`digits ${id}`) ?? [];
    const named = padded.filter((person) => name && keyOfName(person.name) === keyOfName(name));
    if (named.length === 1 || typeof cell === "string") return named[0];
    return onlyOne(padded, `The number ${id}`, "Format the ids as text.");
  }

  /** By an id, an email, a name, `Name (id)` or `Name id`. */
  find(cell: Cell, name = ""): P {
    const text = textOf(cell);
    const person = this.withId(cell, name) ?? this.byIdInName(text) ?? this.byNameOrEmail(text);
    if (person) return person;
    assertWholeId(cell);
    const padded = this.byKey.get(`digits ${text}`)?.[0];
    const advice = padded
      ? `If it is ${padded.id}, a spreadsheet dropped its zeros: export the file again.`
      : "Correct it, or import that employee first.";
    throw new BadRow(`No employee matches ${quoted(text)}. ${advice}`);
  }

  withEmail(email: string): P[] {
    return this.byKey.get(`email ${email.toLowerCase()}`) ?? [];
  }

  named(name: string): P[] {
    return this.byKey.get(`name ${keyOfName(name)}`) ?? [];
  }

  sharingAWordOf(name: string): P[] {
    return wordsOfName(name)
      .map((word) => this.byKey.get(`word ${word}`) ?? [])
      .filter(({ length }) => length <= MOST_NAMESAKES)
      .flat();
  }

  private byIdInName(text: string): P | undefined {
    const { name, id } = nameAndId(text);
    if (id) return this.withId(id, name);
    const words = text.split(" ").filter((word) => word !== "-");
    return [
      { person: this.byId.get(words.at(-1) ?? ""), rest: words.slice(0, -1) },
      { person: this.byId.get(words[0] ?? ""), rest: words.slice(1) },
    ].find(({ person, rest }) => {
      const known = wordsOf(person?.name ?? "").split(" ");
      return person && rest.some((word) => known.includes(wordsOf(word)));
    })?.person;
  }

  private byNameOrEmail(text: string): P | undefined {
    const found = text.includes("@") ? this.withEmail(text) : this.named(text);
    return onlyOne(found, quoted(text), "Give the employee id.");
  }

  private index(key: string, person: P): void {
    const others = this.byKey.get(key);
    if (others) others.push(person);
    else this.byKey.set(key, [person]);
  }
}

function onlyOne<P extends Person>(people: P[], subject: string, advice: string): P | undefined {
  if (people.length <= 1) return people[0];
  const ids = listOf(people.map(({ id }) => id));
  throw new BadRow(`${subject} is ambiguous: it fits more than one employee (${ids}). ${advice}`);
}

/** A spreadsheet keeps only 15 digits of a number. */
export function assertWholeId(cell: Cell): void {
  const id = textOf(cell);
  const rounded = typeof cell !== "string" && id.length > 15 && String(Number(id)) === id;
  if (rounded || /^\d([.,]\d+e\+?|e\+)\d+$/i.test(id)) {
    throw new BadRow(
      `The id ${quoted(id)} was saved as a number and has lost digits. Export the ids as text.`,
    );
  }
}
