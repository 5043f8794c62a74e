import { BadRow, listOf, quoted } from "./findings.js";
import { type Cell, textOf, wordsOf } from "./table/cell.js";
import type { Row, Table } from "./table/table.js";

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

/** "Núñez, José" and "Jose Nunez" are one name. */
const nameKey = (name: string): string =>
  wordsOf(name)
    .replace(/^(mrs?|ms|miss|dr) /, "")
    .split(" ")
    .sort()
    .join(" ");
const withoutZeros = (id: string): string => id.replace(/^0+(?=\d+$)/, "");

/** Finds people by the ways in which files refer to them. */
export class Directory<P extends Person> {
  private readonly byId = new Map<string, P>();
  private readonly byKey = new Map<string, P[]>();

  constructor(people: Iterable<P>) {
    for (const person of people) {
      this.byId.set(person.id, person);
      this.index(`digits ${withoutZeros(person.id)}`, person);
      this.index(`name ${nameKey(person.name)}`, person);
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
    const named = padded.filter((person) => name && nameKey(person.name) === nameKey(name));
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

  /** The person whom a row of balances or pay is about. */
  ownerOf(table: Table<PersonField>, row: Row): P {
    const name = nameIn(table, row);
    const reference = table.cell(row, "id") || table.text(row, "email") || name;
    if (!reference) throw new BadRow("The row names no employee.");
    const owner = this.find(reference, name);
    if (name && name !== owner.name) this.assertNotAnother(owner, name);
    return owner;
  }

  /** A sheet that was sorted by one column alone would give people each other's pay. */
  private assertNotAnother(owner: P, name: string): void {
    const key = nameKey(name);
    const [other] = this.byKey.get(`name ${key}`) ?? [];
    if (
      !other ||
      nameKey(owner.name)
        .split(" ")
        .some((word) => key.split(" ").includes(word))
    )
      return;
    throw new BadRow(
      `Employee ${owner.id} is ${owner.name}, but the row's name is that of ${other.id}.`,
    );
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
    const key = text.includes("@") ? `email ${text.toLowerCase()}` : `name ${nameKey(text)}`;
    return onlyOne(this.byKey.get(key) ?? [], quoted(text), "Give the employee id.");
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
