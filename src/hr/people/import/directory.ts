import { type Cell, textOf, wordsOf } from "../../../import/cell.js";
import { addTo } from "../../../import/changes.js";
import { BadFile, BadRow, listOf, type Place, quoted } from "../../../import/findings.js";
import type { ImportRequest, Job, Options } from "../../../import/importer.js";
import type { Row, Table } from "../../../import/table.js";
import { hasEmployees } from "../store.js";
import type { PersonField } from "./layout.js";
import {
  areInOtherScripts,
  isNearer,
  keyOfName,
  type Likeness,
  likeness,
  wordsOfName,
} from "./names.js";

export interface Person {
  id: string;
  name: string;
  email: string | null;
}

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
      addTo(this.byKey, `digits ${withoutZeros(person.id)}`, person);
      addTo(this.byKey, `name ${keyOfName(person.name)}`, person);
      for (const word of wordsOfName(person.name)) addTo(this.byKey, `word ${word}`, person);
      if (person.email) addTo(this.byKey, `email ${person.email}`, person);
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

export function isSaidToBeSame({ samePerson }: Options, id: string): boolean {
  return samePerson.includes(id) || samePerson.includes("all");
}

export async function assertEmployees({ database, kind }: ImportRequest): Promise<void> {
  if (!(await hasEmployees(database))) throw new BadFile(`Import employees before their ${kind}.`);
}

/** Whom rows are about. A sheet sorted by one column alone would give people each other's pay. */
export class Owners {
  /** The first row with each name that the file gives a person. */
  private readonly namesOf = new Map<Person, Map<string, Place>>();
  private readonly people: Directory<Person>;

  constructor(employees: Person[]) {
    this.people = new Directory(employees);
  }

  of(table: Table<PersonField>, row: Row): Person {
    const [id, email] = [table.cell(row, "id"), table.text(row, "email")];
    const written = nameIn(table, row);
    if (!id && !email && !written) throw new BadRow("The row names no employee.");
    const owner = this.people.find(id || email || written, written);
    const [holder] = email.toLowerCase() === owner.email ? [] : this.people.withEmail(email);
    if (holder) {
      throw new BadRow(
        `Employee ${owner.id} is ${owner.name}, but the row's email is that of ${holder.id}, ${holder.name}.`,
      );
    }
    const name = written === owner.name ? written : bareName(written || textOf(id), owner);
    const names = this.namesOf.get(owner) ?? new Map<string, Place>();
    if (name && !names.has(name))
      this.namesOf.set(owner, names.set(name, { sheet: row.sheet, row: row.row }));
    return owner;
  }

  /** Once every row is read, refuses those whose name says that they are someone else's. */
  checkNames(job: Job): void {
    for (const [owner, names] of this.namesOf) {
      for (const [name, place] of names) this.checkName(job, owner, name, place);
    }
  }

  private checkName({ findings, options }: Job, owner: Person, name: string, place: Place): void {
    const fit = likeness(name, owner.name);
    if (fit === "same") return;
    const isConfirmed = isSaidToBeSame(options, owner.id);
    const rival = isConfirmed ? undefined : this.rivalOf(name, fit);
    const isUnrelated = fit === "unrelated" && !areInOtherScripts(name, owner.name);
    if (rival || (isUnrelated && !isConfirmed)) {
      const whose = rival ? `that of ${rival.id}, ${rival.name}` : quoted(name);
      findings.problem(
        place,
        `Employee ${owner.id} is ${owner.name}, but the row's name is ${whose}. Correct the id, or if it is right, give --same-person ${owner.id}.`,
        { id: owner.id, stored: owner.name, given: name },
      );
    } else findings.person("Named differently in this file", owner, name);
  }

  /** Someone whom the name fits better. */
  private rivalOf(name: string, fit: Likeness): Person | undefined {
    const namesakes = this.people.named(name);
    // Without their middle name, one employee may be called just as another is, who has a row too.
    if (fit === "variant") return namesakes.find((other) => !this.namesOf.get(other)?.has(name));
    const fitsBetter = (other: Person): boolean => isNearer(likeness(name, other.name), fit);
    return namesakes[0] ?? this.people.sharingAWordOf(name).find(fitsBetter);
  }
}

/** What is left of "Anjali Menon (012)" or "012 - Anjali Menon" without the id. An id or an address is no name. */
function bareName(text: string, { id }: Person): string {
  if (text === id || /^\S*[\d@]\S*$/.test(text)) return "";
  const words = nameAndId(text).name.split(" ");
  return words.filter((word) => word !== id && word !== "-").join(" ");
}
